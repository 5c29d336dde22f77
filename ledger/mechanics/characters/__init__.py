"""Who is in the campaign, and what makes one PC unlike another."""
