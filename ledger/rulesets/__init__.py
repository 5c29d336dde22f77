"""Games as data: the model, the TOML loader and its checks."""
