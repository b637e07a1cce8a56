"""A course site on loopback that restricts what its pages may do."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def strict_site(page, policy, rest=None):
    """Serves `page` under a Content-Security-Policy. Its second half waits for the event `rest`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.send_header("Content-Security-Policy", policy)
            self.end_headers()
            half = len(page) // 2
            self.wfile.write(page[:half])
            if rest:
                rest.wait(120)
            self.wfile.write(page[half:])

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as site:
        threading.Thread(target=site.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{site.server_port}"
        finally:
            site.shutdown()
