#include "base/assets.h"

#include "base/text.h"

const struct asset *asset_find(const char *path)
{
	for (const struct asset *asset = assets; asset->path; asset++)
		if (text_equal(asset->path, path))
			return asset;
	return NULL;
}
