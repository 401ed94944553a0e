#include "model/option_files.h"

#include <errno.h>
#include <glib.h>

#include "base/file.h"

const struct message *options_load_files(struct arena *arena, const struct option_spec *table,
					 const char *folder, struct strings words)
{
	const struct option_spec *spec = options_find_document(table);

	FOR_EACH (word, words) {
		struct buffer contents = {arena};
		struct fact given;

		if (!spec || !fact_read(arena, *word, &given) ||
		    !text_equal(text_lower(arena, given.key), spec->name) ||
		    option_document(arena, spec, given.value) || text_equal(given.value, "default"))
			continue;

		const char *path = folder && !g_path_is_absolute(given.value)
					   ? text_format(arena, "%s/%s", folder, given.value)
					   : given.value;

		if (!file_read(path, &contents))
			return MESSAGE(arena, "option.no-file",
				       ARG_TEXT("cause", g_strerror(errno)), ARG_TEXT("path", path),
				       ARG_TEXT("words",
						strings_join(arena, text_words(arena, spec->words),
							     ", ")));
		*word = text_format(
			arena, "%s=%s", spec->name,
			option_spell_document(arena, buffer_text(&contents), contents.length));
	}
	return NULL;
}
