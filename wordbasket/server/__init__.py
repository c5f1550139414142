"""The web server: app factory, routes and guards."""
