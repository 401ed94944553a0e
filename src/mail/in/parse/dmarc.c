#include "mail/in/parse/dmarc.h"

#include "mail/in/parse/pattern.h"

/* Comments and quoted strings can hold the sender's words, so they must not pass for results. */
static const char *without_free_text(struct arena *arena, const char *header)
{
	char *plain = text_copy(arena, header), *end = plain;
	size_t comments = 0;
	bool quoted = false;

	for (const char *at = header; *at; at++) {
		if (*at == '\\' && at[1] && (quoted || comments))
			at++;
		else if (*at == '"' && !comments)
			quoted = !quoted;
		else if (*at == '(' && !quoted)
			comments++;
		else if (*at == ')' && comments)
			comments--;
		else if (!comments && !(quoted && (*at == ';' || *at & 0x80)))
			*end++ = *at;
	}
	*end = '\0';
	return plain;
}

bool dmarc_failed(struct arena *arena, struct facts headers, const char *trusted_host)
{
	static struct pattern host = {"^\\s*([^\\s;]*)"};
	static struct pattern failure = {";\\s*dmarc\\s*(/\\s*\\d+\\s*)?=\\s*fail\\b"};

	FOR_EACH (header, headers) {
		if (!trusted_host || !text_equal(header->key, "authentication-results"))
			continue;

		const char *results = without_free_text(arena, header->value);
		const char *author = pattern_group(arena, &host, results);

		if (author && g_ascii_strcasecmp(author, trusted_host) == 0)
			return pattern_in(&failure, results);
	}
	return false;
}
