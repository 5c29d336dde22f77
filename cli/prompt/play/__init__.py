"""Where lines of play come from: the prompt, a pipe, scripts and the demo."""
