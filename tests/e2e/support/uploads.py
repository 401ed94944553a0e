"""Files, as a browser and a mail client send them."""

import email
import email.policy
import mimetypes

BOUNDARY = "----FormBoundary7MA4YWxkTrZu0gW"

UNKNOWN_TYPE = "application/octet-stream"


def multipart(fields, files, field="files"):
    """The body and the header of a form. `files` are names and contents."""
    parts = [(f'name="{name}"', str(value or "").encode()) for name, value in fields.items()]
    parts += [(f'name="{field}"; filename="' + name.replace('"', "%22")
               + '"\r\nContent-Type: application/octet-stream', content)
              for name, content in files.items()]
    body = b"".join(f"--{BOUNDARY}\r\nContent-Disposition: form-data; {head}\r\n\r\n".encode()
                    + content + b"\r\n" for head, content in parts)
    return (body + f"--{BOUNDARY}--\r\n".encode(),
            {"Content-Type": f"multipart/form-data; boundary={BOUNDARY}"})


def with_files(raw, files, given_type=None):
    """The mail with these attached. Their types are guessed from their names, unless given."""
    message = email.message_from_bytes(raw, policy=email.policy.default)
    for name, content in files.items():
        kind = given_type or mimetypes.guess_type(name)[0] or UNKNOWN_TYPE
        message.add_attachment(content, *kind.split("/"), filename=name)
    return message.as_bytes(policy=email.policy.SMTP.clone(max_line_length=998))


def files_in(mail):
    return {part.get_filename(): part.get_payload(decode=True)
            for part in mail.message.walk() if part.get_content_disposition() == "attachment"}
