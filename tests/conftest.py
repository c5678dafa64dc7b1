import shlex
import signal
import sys


@pytest.fixture
def corrfast(tmp_path, monkeypatch, capsys):
    """Runs a command line in a fresh folder; returns its output, or its error if it `fails`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(signal, "signal", lambda *_: None)

    def run(line, fails=False):
        monkeypatch.setattr(sys, "argv", ["corrfast", *shlex.split(line)])
        with pytest.raises(SystemExit) as stop:
            main()
        assert bool(stop.value.code) == fails, stop.value.code
        return stop.value.code if fails else capsys.readouterr().out

    return run
