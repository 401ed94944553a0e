"""Mail with a photo in it."""

import base64
import random
import re

GMAILS_LIMIT = 25 * 2**20


def with_photo(raw, size=300_000):
    """As an iPhone sends it: the photo stands in the text, and here before the words."""
    headers, _, text = raw.partition(b"\r\n\r\n")
    photo = base64.encodebytes(random.Random(1).randbytes(size)).replace(b"\n", b"\r\n")
    return (
        re.sub(rb"(?mi)^Content-.*\n", b"", headers + b"\r\n")
        + b"Content-Type: multipart/mixed; boundary=part\r\n\r\n--part\r\n"
        b"Content-Type: image/jpeg\r\nContent-Disposition: inline; filename=IMG_0042.jpeg\r\n"
        b"Content-Transfer-Encoding: base64\r\n\r\n" + photo + b"\r\n--part\r\n"
        + b"".join(re.findall(rb"(?mi)^Content-.*\n", headers + b"\r\n")) + b"\r\n"
        + text + b"\r\n--part--\r\n"
    )
