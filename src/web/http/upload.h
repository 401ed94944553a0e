/* A request's body in the form multipart/form-data, which is taken apart as it arrives. */
#ifndef TURNPOST_WEB_HTTP_UPLOAD_H
#define TURNPOST_WEB_HTTP_UPLOAD_H

#include <microhttpd.h>

#include "base/json.h"
#include "files/attachment.h"

/* After any fault the rest of the body is passed over. */
enum upload_fault {
	UPLOAD_SOUND,
	UPLOAD_MALFORMED, /* all that follow this one are refusals */
	UPLOAD_TOO_LARGE,
	UPLOAD_TOO_MANY_FILES,
	UPLOAD_FROM_STRANGER, /* and larger than a stranger may send */
	UPLOAD_CROWDED_OUT,   /* by the others that are in memory */
};

struct upload;

/* NULL for a body of any other form. `limit` is for all of it. The arena owns the upload. */
struct upload *upload_open(struct arena *arena, struct MHD_Connection *connection, int64_t limit);
void upload_add(struct upload *upload, const char *bytes, size_t size);
/* From here on only a little text is kept: enough to give a form back to one who must sign in. */
void upload_drop_files(struct upload *upload);
/* The first fault stands. */
void upload_fail(struct upload *upload, enum upload_fault fault);
void upload_finish(struct upload *upload);

enum upload_fault upload_fault(const struct upload *upload);
/* The names and texts of the fields that are no files, as far as they came. */
json_t *upload_fields(const struct upload *upload);
/* The files of one field or, with NULL, of all. A NULL upload has none. */
struct attachments upload_files(const struct upload *upload, const char *field);

#endif
