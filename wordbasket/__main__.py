"""`python -m wordbasket`."""

from wordbasket.cli import main

raise SystemExit(main())
