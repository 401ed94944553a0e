#include "model/script_files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "files/charset.h"

#define ENDING ".lua"
/* Enough to be refused as too long, even in UTF-16. */
#define MOST_BYTES ((size_t)3 << 20)

bool names_script_files(const char *word)
{
	return strpbrk(word, "/.") != NULL;
}

static const struct message *unreadable(struct arena *arena, const char *path)
{
	return MESSAGE(arena, "script.no-file", ARG_TEXT("cause", g_strerror(errno)),
		       ARG_TEXT("path", path));
}

static const struct message *add_file(struct arena *arena, const char *path, const char *name,
				      struct facts *files)
{
	int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	struct buffer bytes = {arena};
	const struct message *wrong =
		descriptor >= 0 && file_read_descriptor(descriptor, MOST_BYTES, &bytes, NULL)
			? NULL
			: unreadable(arena, path);

	if (descriptor >= 0)
		close(descriptor);
	if (wrong)
		return wrong;

	const char *text = charset_decode(arena, buffer_text(&bytes), bytes.length, NULL);

	if (strstr(text, UNDECODED))
		return MESSAGE(arena, "script.not-utf-8", ARG_TEXT("path", path));
	facts_add(arena, files, name, text);
	return NULL;
}

const struct message *script_files_read(struct arena *arena, const char *path, const char **id,
					struct facts *files)
{
	g_autofree char *whole = g_canonicalize_filename(path, NULL);
	g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
	char *name = text_lower(arena, strrchr(whole, '/') + 1);
	const struct message *wrong = NULL;

	*files = (struct facts){0};
	*id = text_slice(arena, name,
			 strlen(name) - (text_ends(name, ENDING) ? strlen(ENDING) : 0));
	if (!folder)
		return add_file(arena, path, name, files);
	for (const char *each; !wrong && (each = g_dir_read_name(folder));)
		if (*each != '.' && text_ends(each, ENDING) && !text_ends(each, ANNOTATIONS_ENDING))
			wrong = add_file(arena, text_format(arena, "%s/%s", path, each),
					 text_copy(arena, each), files);
	return wrong;
}
