"""The index, and what it serves: the log's filters, `find`, `why`, a sheet's notes and `query`.

`projector` keeps it level with the log, `rows` and `changes` say what it holds, and `store` looks after its
files. `digests` keeps what exports and luck made of each session. `changed` tells both what is out of date.
Nothing that records imports those.
"""
