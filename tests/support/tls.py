"""A proxy on loopback that puts TLS in front of a relay."""

import asyncio
import contextlib
import ssl
import subprocess
import threading


def certificate(test, name, host):
    """Writes NAME.pem and NAME.key, which vouch for themselves."""
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-days", "2",
                    "-subj", f"/CN={host}", "-addext", f"subjectAltName=DNS:{host}", "-out", f"{name}.pem", "-keyout", f"{name}.key"],
                   cwd=test.folder, check=True, capture_output=True)


async def carry(reader, writer):
    with contextlib.suppress(OSError), contextlib.closing(writer):
        while data := await reader.read(65536):
            writer.write(data)


def behind_tls(test, url, name):
    """The address of a proxy for the relay at `url`, which lasts as long as the test."""
    async def connected(reader, writer):
        relay_reader, relay_writer = await asyncio.open_connection("127.0.0.1", int(url.rsplit(":", 1)[1]))
        await asyncio.gather(carry(reader, relay_writer), carry(relay_reader, writer))

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(test.folder / f"{name}.pem", test.folder / f"{name}.key")
    loop = asyncio.new_event_loop()
    loop.set_exception_handler(lambda *_: None)
    server = loop.run_until_complete(asyncio.start_server(connected, "127.0.0.1", 0, ssl=context))
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    test.addCleanup(loop.close)
    test.addCleanup(thread.join)
    test.addCleanup(loop.call_soon_threadsafe, loop.stop)
    test.addCleanup(loop.call_soon_threadsafe, server.close)
    return f"wss://localhost:{server.sockets[0].getsockname()[1]}"
