"""HTTP with manners and limits: paced, retried, bounded, and kept off private addresses."""

import json
import re
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from importlib.metadata import version
from typing import Any

import httpx

from biookf.model.errors import BokfError
from biookf.sources.network import addresses, settings

MAX_BYTES = 50 << 20
MAX_REDIRECTS = 10
SILENCE_SECONDS, TOTAL_SECONDS, LONGEST_WAIT = 30, 300, 120
#: The pause before each further try, unless the server names one.
BACKOFF = (1.0, 2.0, 4.0)
#: Seconds between two requests to one host, unless it states its own limit.
INTERVAL = 0.2
_PASSING = (408, 429, 500, 502, 503, 504)
_GIVE_UP_AFTER = 3


class FetchError(BokfError):
    """The message gives the cause and the remedy; the caller adds what was wanted."""


class Absent(FetchError):
    """The server says that there is no such thing."""


class _Passing(FetchError):
    def __init__(self, cause: str, wait: float | None = None) -> None:
        super().__init__(cause)
        self.wait = wait


@dataclass
class Reply:
    url: str
    headers: httpx.Headers
    content: bytes


class Client:
    """One request at a time, as Crossref asks of its public pool."""

    def __init__(self, allow_private: bool = False) -> None:
        contact = f" (mailto:{email})" if (email := settings.setting("EMAIL")) else ""
        agent = f"biookf/{version('biookf')}{contact}".encode()
        headers = {b"User-Agent": agent, b"Accept-Encoding": b"gzip"}
        self._http = httpx.Client(headers=headers, timeout=SILENCE_SECONDS)
        self._allow_private = allow_private
        self._last: dict[bytes, float] = {}
        self._intervals: dict[bytes, float] = {}
        self._failures: Counter[bytes] = Counter()

    def close(self) -> None:
        self._http.close()

    def get(self, address: str, trusted: bool = False, interval: float | None = None) -> Reply:
        """With `trusted` the address is a setting, so its own host may be private."""
        try:
            url = httpx.URL(address)
            home = url.netloc if trusted else None
            for _ in range(MAX_REDIRECTS + 1):
                guarded = not self._allow_private and url.netloc != home
                reply = self._retrying(url, guarded, interval or INTERVAL)
                if isinstance(reply, Reply):
                    return reply
                url = url.join(reply)
        except (httpx.InvalidURL, httpx.DecodingError, UnicodeError) as error:
            raise FetchError(f"it cannot be fetched ({error}). Check the address.") from None
        raise FetchError(f"it redirects more than {MAX_REDIRECTS} times. Save it from a browser.")

    def ask(self, service: str, path: str, interval: float | None = None, **query: str) -> Reply:
        given = httpx.QueryParams({key: value for key, value in query.items() if value})
        address = f"{settings.base_url(service)}/{path}?{given}".removesuffix("?")
        return self.get(address, trusted=True, interval=interval)

    def ask_json(self, service: str, path: str, **query: str) -> dict[str, Any]:
        reply = self.ask(service, path, None, **query)
        try:
            answer = json.loads(reply.content)
        except ValueError:
            answer = None
        if not isinstance(answer, dict):
            raise FetchError(f"{settings.base_url(service)} sent no JSON record. Try again later.")
        return answer

    def _retrying(self, url: httpx.URL, guarded: bool, interval: float) -> Reply | str:
        if url.scheme not in ("http", "https") or not url.host:
            raise FetchError(f"{url} is no web address. Start it with http:// or https://.")
        for address in addresses.resolve(url.raw_host.decode()) if guarded else ():
            _require_public(url, address)
        host = url.netloc
        # A host that is down would otherwise cost every item of a batch all its retries.
        pauses = list(BACKOFF) if self._failures[host] < _GIVE_UP_AFTER else []
        while True:
            due = self._last.get(host, 0) + self._intervals.get(host, interval)
            time.sleep(max(0, due - time.monotonic()))
            self._last[host] = time.monotonic()
            try:
                reply = self._once(url, guarded)
            except _Passing as error:
                if not pauses or (error.wait or 0) > LONGEST_WAIT:
                    self._failures[host] += 1
                    raise FetchError(f"{url.host} {error}. Try again later.") from None
                pause = pauses.pop(0)
                time.sleep(pause if error.wait is None else error.wait)
            else:
                self._failures[host] = 0
                return reply

    def _once(self, url: httpx.URL, guarded: bool) -> Reply | str:
        """The reply, or where it redirects to."""
        extensions = {"trace": _watch(url)} if guarded else {}
        try:
            with self._http.stream("GET", url, extensions=extensions) as response:
                self._note_rate(url, response.headers)
                if response.has_redirect_location:
                    return response.headers["location"]
                _require_success(response)
                return Reply(str(url), response.headers, _body(response))
        except httpx.TransportError as error:
            raise _Passing(f"does not answer ({str(error) or type(error).__name__})") from None

    def _note_rate(self, url: httpx.URL, headers: httpx.Headers) -> None:
        stated = f"{headers.get('x-rate-limit-limit')}/{headers.get('x-rate-limit-interval')}"
        if found := re.fullmatch(r"([1-9]\d{0,8})/(\d{1,2})s", stated):
            self._intervals[url.netloc] = int(found[2]) / int(found[1])


def _require_public(url: httpx.URL, address: str) -> None:
    if not addresses.is_public(address):
        raise FetchError(
            f"it leads to {url.host}, a private address ({address}). If you trust it, give "
            "--allow-private."
        )


def _watch(url: httpx.URL) -> Callable[[str, dict[str, Any]], None]:
    """Check the peer before a byte is sent: a name may resolve differently the second time."""
    direct = False

    def trace(event: str, info: dict[str, Any]) -> None:
        nonlocal direct
        if event.endswith("connect_tcp.started"):
            direct = info["host"] == url.raw_host.decode()  # else it is the user's proxy
        elif event.endswith("connect_tcp.complete") and direct:
            stream = info["return_value"]
            try:
                _require_public(url, stream.get_extra_info("server_addr")[0])
            except FetchError:
                stream.close()
                raise

    return trace


def _require_success(response: httpx.Response) -> None:
    said = f"answered {response.status_code} {response.reason_phrase}".rstrip()
    if response.status_code in _PASSING:
        raise _Passing(said, _retry_after(response.headers.get("retry-after", "")))
    if response.status_code in (404, 410):
        raise Absent(f"{response.url.host} {said}. Check the address.")
    if not response.is_success:
        raise FetchError(f"{response.url.host} {said}. Save it from a browser, and convert that.")


def _retry_after(value: str) -> float | None:
    if value.isdecimal():
        return float(value)
    date = parsedate_tz(value)
    return max(0, mktime_tz(date) - time.time()) if date else None


def _body(response: httpx.Response) -> bytes:
    body, deadline = bytearray(), time.monotonic() + TOTAL_SECONDS
    declared = response.headers.get("content-length", "")
    remedy = "Download it yourself, and convert the file."
    # Other codings, or several at once, can unpack to any size before the limit is looked at.
    if re.search(r"(?i),|\bbr\b|zstd", coding := response.headers.get("content-encoding", "")):
        raise FetchError(f"it is packed as `{coding}`, which was not asked for. {remedy}")
    for piece in response.iter_bytes():
        body += piece
        if max(len(body), int(declared) if declared.isdecimal() else 0) > MAX_BYTES:
            raise FetchError(f"it is larger than the limit of {MAX_BYTES >> 20} MiB. {remedy}")
        if time.monotonic() > deadline:
            raise FetchError(f"it takes more than {TOTAL_SECONDS} seconds to arrive. {remedy}")
    return bytes(body)
