"""A public help centre's pages, as its sitemap lists them."""

import re
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from urllib.parse import unquote, urlsplit

from lxml import etree

from infra.errors import Invalid
from infra.tabular.rows import decode
from worker.knowledge.articles import Document
from worker.knowledge.sections import numbered
from worker.knowledge.sources.source import Fetched, Progress
from worker.knowledge.sources.web import MOST_BYTES, Download, DownloadFailed, Site

_MOST_PAGES = 20_000
_MOST_SITEMAPS = 200
_MOST_PAGE_BYTES = 5_000_000
_AT_ONCE = 4
_GONE = (404, 410)


def read_sitemap(address: str, progress: Progress) -> Fetched:
    """`address` is a sitemap, or a part of a site that has one, such as https://acme.example/help."""
    with Site(address) as site:
        urls = _listed(site, address)
        names = numbered([_name_of(url) for url in urls])
        fetched = Fetched(address)
        with progress("Downloading", len(urls)) as advance, ThreadPoolExecutor(_AT_ONCE) as pool:
            for name, page in zip(names, pool.map(lambda url: _page(site, url), urls), strict=True):
                if isinstance(page, DownloadFailed):
                    if page.status not in _GONE:
                        fetched.skipped[name] = str(page)
                elif "html" in page.media_type:
                    fetched.documents.append(Document(name, "page", _text_of(page), url=page.url))
                advance()
    return fetched


def _listed(site: Site, address: str) -> list[str]:
    parts = urlsplit(address)
    if parts.path.endswith((".xml", ".gz")) or "sitemap" in parts.path:
        return _pages(site, address)
    try:
        urls = _pages(site, f"{address}/sitemap.xml")
    except DownloadFailed as error:
        if error.status not in _GONE or not parts.path:
            raise
        urls = _pages(site, f"{parts.scheme}://{parts.netloc}/sitemap.xml")
    return [url for url in urls if f"{urlsplit(url).path}/".startswith(f"{parts.path}/")]


def _pages(site: Site, sitemap: str) -> list[str]:
    """A part of the sitemap that fails stops the import, since its pages would seem to be gone."""
    sitemaps, pages = [sitemap], set[str]()
    for url in sitemaps:
        root = _parsed(site.get(url))
        found = [entry.text.strip() for entry in root.iterfind("{*}*/{*}loc") if entry.text]
        if etree.QName(root).localname == "sitemapindex":
            sitemaps += [each for each in dict.fromkeys(found) if each not in sitemaps]
        else:
            pages.update(each.partition("#")[0] for each in found)
        if len(pages) > _MOST_PAGES or len(sitemaps) > _MOST_SITEMAPS:
            raise Invalid(f"{sitemap} lists more than {_MOST_PAGES:,} pages or {_MOST_SITEMAPS} sitemaps")
    if pages and not any(map(site.has, pages)):
        raise Invalid(f"{sitemap} lists only pages of another site, such as {min(pages)}")
    return sorted(filter(site.has, pages))


def _parsed(download: Download) -> etree._Element:
    content = download.content
    with suppress(zlib.error, etree.XMLSyntaxError):
        if content.startswith(b"\x1f\x8b"):
            content = zlib.decompressobj(wbits=31).decompress(content, MOST_BYTES)
        root = etree.fromstring(content.lstrip(), etree.XMLParser(resolve_entities=False))
        if etree.QName(root).localname in ("urlset", "sitemapindex"):
            return root
    raise Invalid(f"{download.url} is not a sitemap")


def _page(site: Site, url: str) -> Download | DownloadFailed:
    try:
        return site.get(url, _MOST_PAGE_BYTES)
    except DownloadFailed as error:
        return error


def _text_of(page: Download) -> str:
    with suppress(LookupError):
        if page.charset:
            return page.content.decode(page.charset, "replace")
    return decode(page.content)


def _name_of(url: str) -> str:
    parts = urlsplit(url)
    path = re.sub(r"\.html?$", "", unquote(parts.path)).strip("/") or "index"
    return f"{path}-{parts.query}" if parts.query else path
