"""What a saved page holds."""

import base64
import gzip
import json
import re


def recording_in(page):
    packed = re.search(r'id="packed-recording">([^<]*)<', page)[1]
    return json.loads(gzip.decompress(base64.b64decode(packed)))


def replies_in(page, route):
    replies = recording_in(page)["replies"]
    return [json.loads(text) for key, text in replies.items() if key.split()[0] == f"api/{route}"]
