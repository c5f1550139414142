"""Start the dashboard with `python app.py`, or point a WSGI host at `app:server`."""

import sys

if __name__ == "__main__":
    from wordbasket.cli import main

    sys.exit(main(["serve", *sys.argv[1:]]))
else:
    from wordbasket.server.app import create_app

    server = create_app().server
