/* Files as responses. A browser only saves them, whatever they hold and however they are named. */
#ifndef TURNPOST_WEB_HTTP_DOWNLOAD_H
#define TURNPOST_WEB_HTTP_DOWNLOAD_H

#include "files/file_ref.h"
#include "web/http/exchange.h"

/* The caller has checked that the visitor may read it. */
struct response respond_stored_file(struct exchange *exchange, struct file_ref file);
/* Its bytes must belong to the exchange's arena. */
struct response respond_file(struct exchange *exchange, struct attachment file);

/* The body of the first kind. It has one piece in memory, and no connection while it waits. */
struct MHD_Response *download_open(struct pool *pool, const char *id, size_t size);

#endif
