#ifndef TURNPOST_BASE_ADDRESS_H
#define TURNPOST_BASE_ADDRESS_H

#include "base/text.h"

/*
 * Returns a mail address in the form we store and compare: lower case, with an ASCII domain and
 * no angle brackets. Returns NULL for anything that is not safe in a header or an SMTP command.
 */
const char *address_read(struct arena *arena, const char *typed);

const char *address_domain(const char *address);
const char *address_local_part(struct arena *arena, const char *address);

#endif
