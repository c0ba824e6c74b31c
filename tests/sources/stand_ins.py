"""Servers and documents for the tests. The papers and their science are made up."""

import io
import json
import threading
import time
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, unquote, urlsplit

from biookf.model import yaml_in

DOI, PMID, PMCID = "10.5555/velo.1", "900001", "PMC900001"
SENTENCE = "Velomab lowered the relapse rate in Tarn fever."
JATS = f"""<article><front><article-meta><article-id pub-id-type="doi">{DOI}</article-id>
<title-group><article-title>Velomab in Tarn fever</article-title></title-group></article-meta>
</front><body><p>{SENTENCE}</p></body></article>"""
RECORD = {
    "source": "MED",
    "pmid": PMID,
    "pmcid": PMCID,
    "doi": DOI,
    "title": "Velomab in Tarn fever.",
    "authorString": "Ash B, Cole D.",
    "pubYear": "2020",
    "isOpenAccess": "Y",
    "abstractText": "<h4>Results</h4>Counts of 10<sup>6</sup> fell (p<0.05; <i>n</i>>9).",
}


class Server:
    """`routes` has for each path the replies to give in turn; the last one is repeated."""

    def __init__(self, host="127.0.0.1"):
        self.routes, self.papers, self.asked, self.times = {}, [], [], []
        owner = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                owner.agent = self.headers["User-Agent"]
                status, headers, body = owner.answer(self.path)
                self.send_response(status)
                for name, value in {"Content-Length": len(body), **headers}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *_):
                pass

        self.http = HTTPServer((host, 0), Handler)
        self.url = f"http://{host}:{self.http.server_port}"

    def __enter__(self):
        threading.Thread(target=self.http.serve_forever, args=[0.005], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.http.shutdown()
        self.http.server_close()

    def serve(self, path, body="", status=200, **headers):
        body = json.dumps(body) if isinstance(body, dict) else body
        content = body.encode() if isinstance(body, str) else body
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        self.routes.setdefault(path, []).append((status, named, content))
        return self.url + path

    def crossref(self, doi, *updates, **keys):
        updated = [
            {"type": kind, "DOI": f"10.5555/notice.{year}", "updated": {"date-parts": [[year, 2]]}}
            for kind, year in updates
        ]
        record = {"DOI": doi, "type": "journal-article", "updated-by": updated, **keys}
        self.serve(f"/crossref/works/{doi}", {"status": "ok", "message": record})

    def answer(self, target):
        parts = urlsplit(target)
        path = unquote(parts.path)
        self.asked.append(path)
        self.times.append(time.monotonic())
        if replies := self.routes.get(path):
            return replies.pop(0) if len(replies) > 1 else replies[0]
        if path == "/europepmc/search":  # like the real one, it also finds what was not meant
            assert parse_qs(parts.query)["resultType"] == ["core"]
            return 200, {}, json.dumps({"resultList": {"result": self.papers}}).encode()
        return 404, {}, b"Resource not found."


def png(mark):
    return b"\x89PNG\r\n\x1a\n" + mark.encode()


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def folder(place, files):
    for name, content in files.items():
        (place / name).parent.mkdir(parents=True, exist_ok=True)
        (place / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return place


def meta(kb, record):
    return yaml_in.load((kb.root / record["meta_path"]).read_text("utf-8"))


def text(kb, record):
    return (kb.root / record["source_md_path"]).read_text("utf-8")


def claim(quote=SENTENCE, **keys):
    ends = {"subject": "Velomab", "subject_type": "Molecule", "object": "Tarn fever"}
    return ends | {"predicate": "treats", "object_type": "Disease", "supporting_text": quote} | keys
