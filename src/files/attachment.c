#include "files/attachment.h"

#include <glib.h>
#include <sodium.h>
#include <string.h>

#include "files/charset.h"

#define LONGEST_NAME 150
#define LONGEST_EXTENSION 12
#define NAMELESS "file"

static const char *extension_of(const char *name)
{
	const char *dot = strrchr(name, '.');

	return dot && strlen(dot) <= LONGEST_EXTENSION ? dot : name + strlen(name);
}

/* The name with `mark` before its extension, and no more of its stem than there is room for. */
static const char *fitted(struct arena *arena, const char *name, const char *mark)
{
	const char *extension = extension_of(name), *end = extension;
	size_t room = LONGEST_NAME - strlen(extension) - strlen(mark);

	if ((size_t)(end - name) > room)
		end = g_utf8_find_prev_char(name, name + room + 1);
	return text_format(arena, "%.*s%s%s", (int)(end - name), name, mark, extension);
}

const char *file_name_clean(struct arena *arena, const char *name)
{
	const char *whole = name ? text_clean(arena, name, strlen(name)) : "";
	struct buffer kept = {arena};

	for (const char *at = whole; *at; at = g_utf8_next_char(at)) {
		gunichar character = g_utf8_get_char(at);

		if (character == '/' || character == '\\')
			kept = (struct buffer){arena};
		else if (g_unichar_isspace(character))
			buffer_add(&kept, kept.length ? " " : "");
		else if (strchr("<>:\"|?*", *at))
			buffer_add(&kept, "_");
		/* A mark of direction can make "gpj.exe" read as "exe.jpg". */
		else if (g_unichar_isprint(character) && (character != '.' || kept.length))
			buffer_add_bytes(&kept, at, g_utf8_next_char(at) - at);
	}
	while (kept.length && strchr(" .", kept.bytes[kept.length - 1]))
		kept.bytes[--kept.length] = '\0';

	/* macOS writes an accent apart from its letter. */
	g_autofree char *composed = g_utf8_normalize(buffer_text(&kept), -1, G_NORMALIZE_NFC);

	return fitted(arena, *composed ? composed : NAMELESS, "");
}

static bool has_name(struct attachments files, const char *name)
{
	FOR_EACH (file, files)
		if (g_ascii_strcasecmp(file->name, name) == 0)
			return true;
	return false;
}

void attachments_add(struct arena *arena, struct attachments *files, struct attachment file)
{
	const char *name = file.name = file_name_clean(arena, file.name);

	for (int copy = 2; has_name(*files, file.name); copy++)
		file.name = fitted(arena, name, text_format(arena, " (%d)", copy));
	PUSH(arena, *files, file);
}

static bool may_have_nuls(const struct attachment *file)
{
	return (file->size >= 2 && (memcmp(file->bytes, "\xff\xfe", 2) == 0 ||
				    memcmp(file->bytes, "\xfe\xff", 2) == 0)) ||
	       (file->charset && g_ascii_strncasecmp(file->charset, "utf-16", 6) == 0);
}

const char *attachment_text(struct arena *arena, const struct attachment *file)
{
	if (memchr(file->bytes, '\0', file->size) && !may_have_nuls(file))
		return NULL;

	const char *text = charset_decode(arena, file->bytes, file->size, file->charset);
	bool is_sound = !strstr(text, UNDECODED) ||
			(memmem(file->bytes, file->size, UNDECODED, strlen(UNDECODED)) &&
			 g_utf8_validate(file->bytes, (gssize)file->size, NULL));

	return is_sound ? text : NULL;
}

const char *attachment_hash(struct arena *arena, const struct attachment *file)
{
	unsigned char hash[crypto_hash_sha256_BYTES];

	crypto_hash_sha256(hash, (const unsigned char *)file->bytes, file->size);
	return text_hex(arena, hash, sizeof hash);
}

const char *attachments_digest(struct arena *arena, struct attachments files)
{
	struct buffer list = {arena};

	FOR_EACH (file, files)
		buffer_format(&list, "%s %s\n", attachment_hash(arena, file), file->name);
	return buffer_text(&list);
}
