"""The command: it parses, calls and prints."""


def script() -> None:
    """The installed command. `python -m evalreport` ends in the usual way, as a profiler needs."""
    try:
        main()
    except SystemExit as leaving:
        if isinstance(leaving.code, int):
            from evalreport.cli.process import end_now

            end_now(leaving.code)
        raise


def main() -> None:
    try:  # the imports too, so that Ctrl-C in the first moments prints no traceback
        from evalreport.frames import with_room

        with_room(_run)
    except KeyboardInterrupt:
        raise SystemExit(130) from None


def _run() -> None:
    import gc
    import sys

    from evalreport.cli import interruption

    interruption.listen()
    try:
        with interruption.unmasked():
            from evalreport.cli import process

            process.set_up()
            from evalreport.cli.workers import workers_for

            with workers_for(sys.argv[1:]) as workers:
                from evalreport.cli import terminal
                from evalreport.cli.subcommands import app

                terminal.set_up()
                # Typer would expand a pattern on Windows even in quotes, and leave --data with the first file alone.
                app(prog_name="evalreport", windows_expand_args=False, obj=workers)
    finally:
        gc.freeze()  # spares the interpreter its last collections
