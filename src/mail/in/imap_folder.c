#include "mail/in/imap_folder.h"

#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define MAX_LISTED 200

/* The number that follows the name in a response, or -1. */
static int64_t number_after(const char *text, const char *name)
{
	const char *at = strcasestr(text, name);

	return at && g_ascii_isdigit(at[strlen(name)]) ? strtoll(at + strlen(name), NULL, 10) : -1;
}

/* Servers may send other responses at any time. This knows "* NUMBER KIND". */
static bool is_numbered(const struct imap_line *line, const char *kind)
{
	if (!text_starts(line->text, "* "))
		return false;

	const char *at = line->text + strlen("* ");

	at += strspn(at, "0123456789");
	return *at == ' ' && g_ascii_strncasecmp(at + 1, kind, strlen(kind)) == 0;
}

static int64_t uid_of(const struct imap_line *line)
{
	if (!is_numbered(line, "FETCH"))
		return -1;
	return MAX(number_after(line->text, "(UID "), number_after(line->text, " UID "));
}

static instant_t date_of(const struct imap_line *line)
{
	static const char label[] = "INTERNALDATE \"";
	const char *at = strcasestr(line->text, label);
	struct tm parts = {0};

	if (!at || !strptime(at + strlen(label), " %d-%b-%Y %H:%M:%S %z", &parts))
		return 0;

	long offset = parts.tm_gmtoff;

	return (instant_t)MAX(timegm(&parts) - offset, 0);
}

static const char *quoted_name(struct arena *arena, const struct account *account)
{
	const char *name = arena_adopt(arena, g_uri_unescape_string(account->path, "\r\n"), g_free);
	struct buffer quoted = {arena};

	if (!name)
		return NULL;
	for (const char *at = *name ? name : "INBOX"; *at; at++)
		buffer_format(&quoted, "%s%c", strchr("\"\\", *at) ? "\\" : "", *at);
	return text_format(arena, "\"%s\"", buffer_text(&quoted));
}

static bool enter(struct imap_folder *folder, struct arena *arena, const char *verb, bool *has_mail)
{
	struct imap_lines lines;

	if (!imap_ask(folder->imap, arena, text_format(arena, "%s %s", verb, folder->name), &lines))
		return false;
	folder->uid_validity = 0;
	*has_mail = false;
	FOR_EACH (line, lines) {
		folder->uid_validity =
			MAX(folder->uid_validity, number_after(line->text, "[UIDVALIDITY "));
		if (is_numbered(line, "EXISTS"))
			*has_mail = number_after(line->text, "* ") > 0;
	}
	return folder->uid_validity || imap_fail(folder->imap, "the folder has no UIDVALIDITY");
}

bool imap_folder_open(struct imap *imap, struct arena *arena, const struct account *account,
		      struct imap_folder *folder)
{
	bool may_be_stale = imap_is_connected(imap), has_mail = false;
	struct imap_lines lines = {0};

	*folder = (struct imap_folder){imap, quoted_name(arena, account)};
	if (!folder->name)
		return imap_fail(imap, "the folder's name is malformed; check [imap] url");
	if (!enter(folder, arena, "EXAMINE", &has_mail) &&
	    !(may_be_stale && enter(folder, arena, "EXAMINE", &has_mail)))
		return false;
	if (!has_mail)
		return true;
	if (!imap_ask(imap, arena, "UID FETCH * (UID)", &lines))
		return false;
	FOR_EACH (line, lines)
		folder->last_uid = MAX(folder->last_uid, uid_of(line));
	return folder->last_uid || imap_fail(imap, "the folder changed while it was opened");
}

static int compare_uids(const void *one, const void *other)
{
	const struct imap_entry *first = one, *second = other;

	return (first->uid > second->uid) - (first->uid < second->uid);
}

static bool list_range(const struct imap_folder *folder, struct arena *arena, int64_t first,
		       int64_t last, struct imap_entries *entries)
{
	struct imap_lines lines;

	if (!imap_ask(folder->imap, arena,
		      text_format(arena,
				  "UID FETCH %" PRId64 ":%" PRId64 " (UID RFC822.SIZE INTERNALDATE)",
				  first, last),
		      &lines))
		return false;
	FOR_EACH (line, lines) {
		struct imap_entry entry = {uid_of(line), number_after(line->text, "RFC822.SIZE "),
					   date_of(line)};

		if (entry.uid >= first && entry.uid <= last && entry.size >= 0)
			PUSH(arena, *entries, entry);
	}
	return true;
}

bool imap_folder_list(const struct imap_folder *folder, struct arena *arena, int64_t after,
		      struct imap_entries *entries)
{
	*entries = (struct imap_entries){0};
	/* UIDs can have gaps of billions, so each empty range doubles the next. */
	for (int64_t width = MAX_LISTED; !entries->count && after < folder->last_uid; width *= 2) {
		if (!list_range(folder, arena, after + 1, MIN(after + width, folder->last_uid),
				entries))
			return false;
		after += width;
	}
	if (entries->count)
		qsort(entries->items, entries->count, sizeof *entries->items, compare_uids);
	entries->count = MIN(entries->count, MAX_LISTED);
	return true;
}

bool imap_folder_fetch(const struct imap_folder *folder, struct arena *arena, int64_t uid,
		       size_t limit, const char **bytes, size_t *size)
{
	struct imap_lines lines;

	*bytes = NULL;
	if (!imap_ask(folder->imap, arena,
		      text_format(arena, "UID FETCH %" PRId64 " (UID BODY.PEEK[]<0.%zu>)", uid, limit),
		      &lines))
		return false;
	FOR_EACH (line, lines)
		if (uid_of(line) == uid && line->literal) {
			*bytes = line->literal;
			*size = MIN(line->literal_size, limit);
		}
	return true;
}

bool imap_folder_mark_read(const struct imap_folder *folder, struct arena *arena,
			   struct strings uids)
{
	struct imap_folder writable = *folder;
	struct imap_lines lines;
	bool has_mail;

	if (!enter(&writable, arena, "SELECT", &has_mail))
		return false;
	if (writable.uid_validity != folder->uid_validity)
		return imap_fail(folder->imap, "the folder was renumbered while it was read");
	return imap_ask(folder->imap, arena,
			text_format(arena, "UID STORE %s +FLAGS.SILENT (\\Seen)",
				    strings_join(arena, uids, ",")),
			&lines);
}
