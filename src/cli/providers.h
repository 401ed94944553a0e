/* What `init --mailbox` knows of the big mail providers. */
#ifndef TURNPOST_CLI_PROVIDERS_H
#define TURNPOST_CLI_PROVIDERS_H

#include "base/text.h"

struct provider {
	const char *name;
	const char *domains; /* with spaces between */
	const char *smtp_url, *imap_url;
	const char *daily_quota; /* below the provider's own, to leave the owner some */
	bool plus_addresses;
	const char *advice; /* how to get an app password */
	bool takes_only_tokens;
};

/* Returns NULL for a domain that we do not know. */
const struct provider *provider_find(struct arena *arena, const char *domain);

#endif
