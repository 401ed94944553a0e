#include "i18n/rulebook.h"

#include "base/text.h"
#include "i18n/language.h"

const struct asset *rulebook_find(struct arena *arena, const char *game)
{
	const struct asset *translated =
		asset_find(text_format(arena, "doc/games/%s/%s.md", language_in_use()->code, game));

	return translated ? translated : asset_find(text_format(arena, "doc/games/%s.md", game));
}
