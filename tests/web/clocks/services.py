"""A mail server and a chat service on loopback, which keep what they are sent."""

import json
import socket
from contextlib import contextmanager
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import NamedTuple

from aiosmtpd.controller import Controller


class MailServer:
    def __init__(self):
        self.messages, self.refusing, self.about_recipients = [], False, "250 OK"
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return self.about_recipients

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.refusing:
            return "451 Try again later"
        self.messages.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def take(self):
        taken, self.messages = self.messages, []
        return taken

    def subjects(self):
        return [message["Subject"].rpartition(": ")[2] for message in self.take()]


@contextmanager
def mail_server(**options):
    server = MailServer()
    controller = Controller(server, "127.0.0.1", server.port, server_hostname="localhost", **options)
    controller.start()
    try:
        yield server
    finally:
        controller.stop()


class Post(NamedTuple):
    address: str
    body: str


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        text = json.dumps(json.loads(body), ensure_ascii=False)
        server.posts.append(Post(self.headers["Host"] + self.path, text))
        reply = b"ok" if "slack" in self.headers["Host"] else b"{}"
        self.send_response(307 if server.moved_to else 200)
        self.send_header("Content-Length", str(len(reply)))
        if server.moved_to:
            self.send_header("Location", server.moved_to)
        self.end_headers()
        self.wfile.write(reply)

    def log_message(self, *_):
        pass


@contextmanager
def chat_service():
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.posts, server.moved_to = [], ""
        server.url = f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()
