#include "mail/parse/pattern.h"

static const GRegex *compiled(struct pattern *pattern)
{
	if (g_once_init_enter(&pattern->compiled)) {
		GError *error = NULL;
		GRegex *regex = g_regex_new(pattern->source, G_REGEX_CASELESS, 0, &error);

		if (!regex)
			g_error("%s", error->message);
		g_once_init_leave(&pattern->compiled, regex);
	}
	return pattern->compiled;
}

bool pattern_in(struct pattern *pattern, const char *text)
{
	return text && g_regex_match(compiled(pattern), text, 0, NULL);
}

static struct strings groups(struct arena *arena, struct pattern *pattern, const char *text,
			     size_t most)
{
	struct strings found = {0};
	GMatchInfo *match = NULL;

	if (!text)
		return found;
	for (bool more = g_regex_match(compiled(pattern), text, 0, &match); more;
	     more = found.count < most && g_match_info_next(match, NULL))
		PUSH(arena, found, arena_adopt(arena, g_match_info_fetch(match, 1), g_free));
	g_match_info_free(match);
	return found;
}

const char *pattern_group(struct arena *arena, struct pattern *pattern, const char *text)
{
	struct strings found = groups(arena, pattern, text, 1);

	return found.count ? found.items[0] : NULL;
}

struct strings pattern_groups(struct arena *arena, struct pattern *pattern, const char *text)
{
	return groups(arena, pattern, text, SIZE_MAX);
}
