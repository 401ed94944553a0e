#include "base/assets.h"

#include "base/language.h"
#include "base/text.h"

const struct asset *asset_find(const char *path)
{
	for (const struct asset *asset = assets; asset->path; asset++)
		if (text_equal(asset->path, path))
			return asset;
	return NULL;
}

const struct asset *rulebook_find(struct arena *arena, const char *game)
{
	const struct asset *translated =
		asset_find(text_format(arena, "doc/games/%s/%s.md", language_in_use()->code, game));

	return translated ? translated : asset_find(text_format(arena, "doc/games/%s.md", game));
}
