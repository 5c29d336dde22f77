"""A session that is ended in a browser is backed up like any other."""


def test_the_end_of_a_session_is_backed_up_while_the_server_runs(vale, serve, paths, data_folder):
    status, _ = serve("--play").record(paths()[None], "session end")
    (backup,) = data_folder.rglob("*Z-*.pbta")
    assert (status, vale(["-c", backup, "verify"])["entries"]) == (200, 6)
