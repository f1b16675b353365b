"""The relay, as a bare WebSocket sees it."""

import base64
import socket
import struct
import time
from http.client import HTTPConnection

from support.online import OnlineTest
from support.tls import behind_tls, certificate


class Client:
    """As little of a WebSocket as will talk to a relay."""

    goodbye = None

    def __init__(self, url):
        self.socket = socket.create_connection(("127.0.0.1", int(url.rsplit(":", 1)[1])), timeout=30)
        key = base64.b64encode(bytes(16)).decode()
        self.socket.sendall(f"GET /any/path HTTP/1.1\r\nHost: relay\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                            f"Sec-WebSocket-Key: {key}\r\nSec-WebSocket-Version: 13\r\n\r\n".encode())
        self.stream = self.socket.makefile("rb")
        while self.stream.readline().strip():
            pass

    def close(self):
        self.stream.close()
        self.socket.close()

    def say(self, kind, rest=b"", guest=0):
        message = kind + struct.pack("<i", guest) + rest
        size = struct.pack(">BH", 0xfe, len(message)) if len(message) > 125 else bytes([0x80 | len(message)])
        self.socket.sendall(b"\x82" + size + bytes(4) + message)

    def hear(self):
        """The kind, the guest and the rest; or nothing if it has been closed."""
        try:
            head = self.stream.read(2)
        except ConnectionResetError:
            return None
        if head[:1] == b"\x88":
            self.goodbye = struct.unpack(">H", self.stream.read(2))[0]
        if len(head) < 2 or self.goodbye:
            return None
        message = self.stream.read(struct.unpack(">H", self.stream.read(2))[0] if head[1] == 126 else head[1])
        return message[:1], struct.unpack("<i", message[1:5])[0], message[5:]


class RelayTest(OnlineTest):
    def enter(self, url, kind, room):
        client = Client(url)
        self.addCleanup(client.close)
        client.say(kind, room * 32)
        return client, client.hear()

    def test_rooms_are_limited_apart_and_gone_with_their_hosts(self):
        _, url = self.relay("--rooms", 2)
        self.assertIn(b"no game", self.enter(url, b"J", b"a")[1][2])
        first, second = self.enter(url, b"H", b"a")[0], self.enter(url, b"H", b"b")[0]
        self.assertIn(b"has this code", self.enter(url, b"H", b"a")[1][2])
        self.assertIn(b"as many games", self.enter(url, b"H", b"c")[1][2])
        guest = self.enter(url, b"J", b"a")[0]
        _, number, _ = first.hear()
        second.say(b"D", b"from another room", number)
        second.say(b"L", guest=number)
        second.say(b"?")
        self.assertEqual(second.hear()[0], b"R")
        first.say(b"D", b"hello", number)
        self.assertEqual(guest.hear()[2], b"hello")
        first.close()
        self.assertEqual((guest.hear(), guest.goodbye), (None, 1000))
        self.assertEqual(self.enter(url, b"H", b"a")[1][0], b"A")

    def test_long_messages_close_the_sender_and_fast_ones_are_held_back(self):
        _, url = self.relay("--rate", 50)
        host = self.enter(url, b"H", b"a")[0]
        rude = self.enter(url, b"J", b"a")[0]
        rude.say(b"D", bytes(20000))
        self.assertIsNone(rude.hear())
        self.assertEqual([host.hear()[0] for _ in range(2)], [b"C", b"L"])
        fast = self.enter(url, b"J", b"a")[0]
        host.hear()
        start = time.monotonic()
        for count in range(100):
            fast.say(b"D", bytes([count]) * 1000)
        self.assertEqual([host.hear()[2][0] for _ in range(100)], list(range(100)))
        self.assertGreater(time.monotonic() - start, 1)

    def test_it_answers_a_health_check_and_says_goodbye_when_it_stops(self):
        relay, url = self.relay()
        for method, path in (("GET", "/"), ("GET", "/healthz"), ("HEAD", "/")):
            check = HTTPConnection("127.0.0.1", int(url.rsplit(":", 1)[1]), timeout=30)
            check.request(method, path)
            answer = check.getresponse()
            self.assertEqual((answer.status, b"relay" in answer.read()), (200, method == "GET"))
            check.close()
        host = self.enter(url, b"H", b"a")[0]
        relay.process.terminate()
        self.assertEqual((host.hear(), host.goodbye), (None, 1000))

    def test_a_host_asks_for_the_port_and_the_query_that_it_was_given(self):
        with socket.create_server(("127.0.0.1", 0)) as server:
            server.settimeout(30)
            port = server.getsockname()[1]
            self.start("host", "default", "--relay", f"ws://127.0.0.1:{port}?token=1")
            with server.accept()[0] as connection, connection.makefile("rb") as stream:
                request = b"".join(iter(stream.readline, b"\r\n")).decode()
        self.assertIn("GET /?token=1 HTTP/1.1\r\n", request)
        self.assertIn(f"Host: 127.0.0.1:{port}\r\n", request)

    def test_it_and_its_hosts_say_why_they_cannot_start(self):
        _, url = self.relay("--rooms", 1)
        self.start("host", "default", "--relay", url).wait_for("(to join)")
        self.refused("host", "default", "--headless", "--relay", url, saying="as many games")
        self.refused("relay", "--port", url.rsplit(":", 1)[1], "--seconds", 5, saying="cannot listen")
        self.refused("host", "default", "--relay", "http://127.0.0.1", saying="ws://", status=2)

    def test_a_game_goes_through_tls_only_to_a_trusted_certificate_of_that_name(self):
        _, url = self.relay()
        for name, host in (("right", "localhost"), ("stranger", "localhost"), ("misnamed", "relay.example.org")):
            certificate(self, name, host)
        trusted = b"".join((self.folder / f"{name}.pem").read_bytes() for name in ("misnamed", "right"))
        self.environment["SSL_CERT_FILE"] = self.write("trusted.pem", trusted)
        same = ("default", "--frames", 60, "--code", "x", "--relay")
        for name in ("stranger", "misnamed"):
            self.refused("host", *same, behind_tls(self, url, name), "--headless", saying="certificate")
        host = self.start("host", *same, behind_tls(self, url, "right"))
        host.wait_for("(to join)")
        self.assertEqual(self.start("join", *same, url).report()["hash"], host.report()["hash"])
