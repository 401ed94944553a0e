#include "mail/parse/dmarc.h"

#include "mail/parse/pattern.h"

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

/* What one server wrote, in one header or in several together. */
struct findings {
	const char *host; /* "" where it names none, as Outlook does */
	struct strings results;
};

static bool has_result(struct arena *arena, const char *result, const char *method,
		       const char *verdict)
{
	static struct pattern named = {"^\\s*([\\w-]+)\\s*(?:/\\s*\\d+\\s*)?="};
	static struct pattern found = {"=\\s*(\\w+)"};

	return text_equal(pattern_group(arena, &named, result), method) &&
	       text_equal(pattern_group(arena, &found, result), verdict);
}

/* A forger passes for a domain of their own with ease. */
static bool is_about(struct arena *arena, const char *result, const char *from_domain)
{
	static struct pattern subject = {
		"\\s(?:header\\.[di]|smtp\\.mailfrom)\\s*=\\s*\"?(?:[^\\s@]*@)?([\\w-]+(?:\\.[\\w-]+)+)"};
	const char *domain = pattern_group(arena, &subject, result);

	return domain && from_domain &&
	       (text_equal(domain, from_domain) ||
		text_ends(from_domain, text_format(arena, ".%s", domain)) ||
		text_ends(domain, text_format(arena, ".%s", from_domain)));
}

/* Forwarding breaks SPF and a mailing list breaks DKIM, so a failure counts if nothing vouches. */
static bool finds_forgery(struct arena *arena, struct findings findings, const char *from_domain)
{
	bool has_failure = false, is_vouched_for = false;

	FOR_EACH (result, findings.results) {
		if (has_result(arena, *result, "dmarc", "fail"))
			return true;
		has_failure |= has_result(arena, *result, "spf", "fail") ||
			       has_result(arena, *result, "dkim", "fail");
		is_vouched_for |= has_result(arena, *result, "dmarc", "pass") ||
				  ((has_result(arena, *result, "spf", "pass") ||
				    has_result(arena, *result, "dkim", "pass")) &&
				   is_about(arena, *result, from_domain));
	}
	return has_failure && !is_vouched_for;
}

bool dmarc_failed(struct arena *arena, struct facts headers, const char *trusted_host)
{
	static struct pattern host_name = {"^\\s*([^\\s;=]*)(?:\\s+\\d+)?\\s*;"};
	static struct pattern author = {"@([\\w.-]+)\\s*>?\\s*(?:\\(.*\\)\\s*)?$"};
	const char *from_domain = pattern_group(arena, &author, facts_get(&headers, "from"));
	LIST_OF(struct findings) servers = {0};
	bool may_go_on = false, is_forged = false;

	FOR_EACH (header, headers) {
		/* The sender's own headers lie below the line on which a server took the mail. */
		may_go_on &= !text_equal(header->key, "received");
		if (!text_equal(header->key, "authentication-results"))
			continue;

		const char *text = text_lower(arena, without_free_text(arena, header->value));
		const char *host = pattern_group(arena, &host_name, text);
		struct strings results = text_split(arena, text, ';');

		if (!may_go_on || !host || !text_equal(host, servers.items[servers.count - 1].host))
			PUSH(arena, servers, (struct findings){host ? host : ""});
		FOR_EACH (result, results)
			PUSH(arena, servers.items[servers.count - 1].results, *result);
		may_go_on = true;
	}
	from_domain = from_domain ? text_lower(arena, from_domain) : NULL;
	FOR_EACH (server, servers) {
		if (trusted_host && g_ascii_strcasecmp(server->host, trusted_host) == 0)
			return finds_forgery(arena, *server, from_domain);
		is_forged |= finds_forgery(arena, *server, from_domain);
	}
	return is_forged;
}
