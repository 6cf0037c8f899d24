"""`moothall serve --lan` as phones meet it, with nothing served beyond 127.0.0.1.

The browser of the tests resolves NAME to this computer. To it that is plain HTTP on another host, so it
withholds what it would from a phone, such as the clipboard.
"""

import sys

from tests.web.server import Server

NAME = "hall.test"


class HomeServer(Server):
    program = (sys.executable, "-m", "tests.web.home_network")

    @property
    def nearby_url(self):
        return f"http://{NAME}:{self.port}"


if __name__ == "__main__":
    from moothall.cli import main, serving

    listen = serving._listen
    serving._listen = lambda host, port: listen(serving.LOOPBACK, port)
    sys.argv += ["--lan", "--host", NAME]
    main()
