#include "mail/imap/directory.h"

#include <glib.h>
#include <string.h>
#include <unicode/ucnv.h>

struct listed_folder {
	const char *name;
	const char *plain_name; /* without the "INBOX." that some servers put all folders under */
	struct strings marks;   /* in lower case */
};

struct listing {
	struct listed_folder *items;
	size_t count;
};

/* For servers that mark no folder. */
static const char *const junk_names[] = {"Junk",      "Spam", "Junk Email", "Junk E-mail",
					 "Bulk Mail", "Bulk", "Спам",       NULL};
static const char *const sent_names[] = {
	"Sent", "Sent Items", "Sent Messages", "Sent Mail", "Отправленные", "Wysłane", NULL};
static const char *const replies_names[] = {REPLIES_FOLDER, NULL};
static const char *const no_names[] = {NULL};

/* The modified UTF-7 of RFC 3501. */
static const char *encoded(struct arena *arena, const char *text)
{
	/* At worst each byte is shifted by itself. */
	int32_t room = (int32_t)(strlen(text) * strlen("&AAk-") + 1);
	char *name = arena_alloc(arena, room);
	UErrorCode status = U_ZERO_ERROR;

	ucnv_convert("IMAP-mailbox-name", "utf-8", name, room, text, -1, &status);
	return name;
}

/* Reads a quoted string or an atom, and moves past it. */
static const char *read_string(struct arena *arena, const char **text)
{
	const char *at = *text + strspn(*text, " ");
	struct buffer value = {arena};

	if (*at != '"') {
		*text = at + strcspn(at, " \n");
		return text_slice(arena, at, *text - at);
	}
	for (at++; *at && *at != '"'; at++) {
		at += *at == '\\' && at[1];
		buffer_add_bytes(&value, at, 1);
	}
	*text = at + (*at == '"');
	return buffer_text(&value);
}

/* From "* LIST (MARKS) SEPARATOR NAME". Returns false unless it is a folder that can hold mail. */
static bool read_listed(struct arena *arena, const struct imap_line *line,
			struct listed_folder *folder)
{
	static const char opening[] = "* LIST (";
	const char *at = strchr(line->text, ')');

	if (!at || g_ascii_strncasecmp(line->text, opening, strlen(opening)) != 0)
		return false;

	const char *marks = line->text + strlen(opening);

	folder->marks = text_words(arena, text_lower(arena, text_slice(arena, marks, at - marks)));
	at++;

	const char *prefix = text_format(arena, "INBOX%s", read_string(arena, &at));

	folder->name = line->literal ? line->literal : read_string(arena, &at);
	folder->plain_name =
		folder->name + (text_starts(folder->name, prefix) ? strlen(prefix) : 0);
	return !strpbrk(folder->name, "\r\n") && !strings_contain(folder->marks, "\\noselect") &&
	       !strings_contain(folder->marks, "\\nonexistent");
}

static const char *find_by_use(struct arena *arena, struct listing listing, const char *mark,
			       const char *const *usual_names)
{
	FOR_EACH (folder, listing)
		if (mark && strings_contain(folder->marks, mark))
			return folder->name;
	for (; *usual_names; usual_names++) {
		const char *name = encoded(arena, *usual_names);

		FOR_EACH (folder, listing)
			if (g_ascii_strcasecmp(folder->plain_name, name) == 0)
				return folder->name;
	}
	return NULL;
}

static const char *normalised(struct arena *arena, const char *text, GNormalizeMode form)
{
	return arena_adopt(arena, g_utf8_normalize(text, -1, form), g_free);
}

/* An accent can be stored apart from its letter, and a name can be copied from a server's list. */
static const char *find_by_name(struct arena *arena, struct listing listing, const char *typed)
{
	const char *const spellings[] = {
		encoded(arena, typed), encoded(arena, normalised(arena, typed, G_NORMALIZE_NFC)),
		encoded(arena, normalised(arena, typed, G_NORMALIZE_NFD)), typed};

	for (size_t i = 0; i < COUNT_OF(spellings); i++)
		FOR_EACH (folder, listing)
			if (text_equal(folder->name, spellings[i]))
				return folder->name;
	return spellings[0];
}

bool imap_directory_read(struct imap *imap, struct arena *arena, const struct account *account,
			 struct imap_directory *directory)
{
	static const char command[] = "LIST \"\" \"*\"";
	const char *typed =
		arena_adopt(arena, g_uri_unescape_string(account->path, "\r\n"), g_free);
	bool may_be_stale = imap_is_connected(imap);
	struct listing listing = {0};
	struct listed_folder folder;
	struct imap_lines lines;

	*directory = (struct imap_directory){typed && *typed ? typed : "INBOX"};
	if (!typed || !g_utf8_validate(typed, -1, NULL))
		return imap_fail(imap, "the folder's name is malformed; check [imap] url");
	if (!imap_ask(imap, arena, command, &lines) &&
	    !(may_be_stale && imap_ask(imap, arena, command, &lines)))
		return false;
	FOR_EACH (line, lines)
		if (read_listed(arena, line, &folder))
			PUSH(arena, listing, folder);
	directory->inbox = find_by_name(arena, listing, directory->typed);
	directory->junk = find_by_use(arena, listing, "\\junk", junk_names);
	directory->sent = find_by_use(arena, listing, "\\sent", sent_names);
	directory->trash = find_by_use(arena, listing, "\\trash", no_names);
	directory->replies = find_by_use(arena, listing, NULL, replies_names);
	if (text_equal(directory->junk, directory->inbox))
		directory->junk = NULL;
	return true;
}

bool imap_directory_add_replies(struct imap *imap, struct arena *arena,
				struct imap_directory *directory)
{
	static const char opening[] = "* NAMESPACE ((";
	const char *prefix = "";
	struct imap_lines lines = {0};
	struct imap_abilities abilities;

	if (directory->replies)
		return true;
	if (!imap_abilities(imap, arena, &abilities) ||
	    (abilities.has_namespaces && !imap_ask(imap, arena, "NAMESPACE", &lines)))
		return false;
	FOR_EACH (line, lines)
		if (text_starts(line->text, opening))
			prefix = read_string(arena, &(const char *){line->text + strlen(opening)});

	const char *name = text_format(arena, "%s" REPLIES_FOLDER, prefix);

	if (!imap_ask(imap, arena, text_format(arena, "CREATE %s", imap_quote(arena, name)),
		      &lines))
		return false;
	directory->replies = name;
	return true;
}
