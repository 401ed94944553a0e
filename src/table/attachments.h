#ifndef TURNPOST_TABLE_ATTACHMENTS_H
#define TURNPOST_TABLE_ATTACHMENTS_H

#include "base/facts.h"
#include "table/service.h"

/*
 * The typed text, with an attached file written into its `new` of a game that takes a document.
 * That way it waits for a yes with the rest. It is the file that the option names, or else the
 * first, if the option is not given.
 */
const char *attachments_enclose(struct visit *visit, const char *typed, struct facts files);

#endif
