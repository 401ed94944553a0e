#ifndef TURNPOST_MODEL_ADDRESS_LIST_H
#define TURNPOST_MODEL_ADDRESS_LIST_H

#include "i18n/message.h"

/*
 * Reads addresses as they are pasted from an address book or a mail's header: with or without
 * names, and with commas, semicolons, spaces or line ends between. Returns NULL, or the part that
 * holds no address; nothing is passed over.
 */
MUST_CHECK const struct message *address_list_read(struct arena *arena, const char *typed,
						   struct strings *addresses);

#endif
