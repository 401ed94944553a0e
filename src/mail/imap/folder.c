#include "mail/imap/folder.h"

#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/log.h"
#include "mail/imap/directory.h"

#define MAX_LISTED 100
#define TRIES_TO_OPEN 3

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

static bool enter(struct imap_folder *folder, struct arena *arena, const char *verb, bool *has_mail)
{
	const char *command = text_format(arena, "%s %s", verb, folder->wire_name);
	struct imap_lines lines;

	if (!imap_ask(folder->imap, arena, command, &lines))
		return false;
	imap_note_selection(folder->imap, command);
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

/* Enters the folder anew if another has been used since, or if `verb` is not what it was. */
static bool ask_in(const struct imap_folder *folder, struct arena *arena, const char *verb,
		   const char *command, struct imap_lines *lines)
{
	struct imap_folder again = *folder;
	bool has_mail;

	*lines = (struct imap_lines){0};
	if (!text_equal(imap_selection(folder->imap),
			text_format(arena, "%s %s", verb, folder->wire_name)) &&
	    !enter(&again, arena, verb, &has_mail))
		return false;
	if (again.uid_validity != folder->uid_validity)
		return imap_fail(folder->imap, "the folder was renumbered while it was read");
	return imap_ask(folder->imap, arena, command, lines);
}

static bool fetch(const struct imap_folder *folder, struct arena *arena, const char *uids,
		  const char *items, struct imap_lines *lines)
{
	return ask_in(folder, arena, "EXAMINE",
		      text_format(arena, "UID FETCH %s (UID %s)", uids, items), lines);
}

static bool change(const struct imap_folder *folder, struct arena *arena, const char *verb,
		   struct strings uids, const char *argument)
{
	struct imap_lines lines;

	return ask_in(folder, arena, "SELECT",
		      text_format(arena, "UID %s %s%s%s", verb, strings_join(arena, uids, ","),
				  *argument ? " " : "", argument),
		      &lines);
}

bool imap_folder_open_named(struct imap *imap, struct arena *arena, const char *name,
			    struct imap_folder *folder)
{
	const char *quoted = imap_quote(arena, name);

	*folder = (struct imap_folder){imap, quoted, quoted};
	/* Its last message can be moved away between the two commands. */
	for (int tries = 0; tries < TRIES_TO_OPEN; tries++) {
		struct imap_lines lines = {0};
		bool has_mail = false;

		if (!enter(folder, arena, "EXAMINE", &has_mail))
			return false;
		if (has_mail && !imap_ask(imap, arena, "UID FETCH * (UID)", &lines))
			continue;
		FOR_EACH (line, lines)
			folder->last_uid = MAX(folder->last_uid, uid_of(line));
		if (folder->last_uid || !has_mail)
			return true;
	}
	return imap_is_connected(imap) && imap_fail(imap, "the folder changed while it was opened");
}

bool imap_folder_open(struct imap *imap, struct arena *arena, const struct account *account,
		      struct imap_folder *folder)
{
	struct imap_directory directory;

	if (!imap_directory_read(imap, arena, account, &directory) ||
	    !imap_folder_open_named(imap, arena, directory.inbox, folder))
		return false;
	folder->name = imap_quote(arena, directory.typed);
	return true;
}

/* A notice of changed flags can name a UID a second time, with no size. */
static int compare_entries(const void *one, const void *other)
{
	const struct imap_entry *first = one, *second = other;

	if (first->uid != second->uid)
		return first->uid > second->uid ? 1 : -1;
	return (first->size < second->size) - (first->size > second->size);
}

bool imap_folder_list_range(const struct imap_folder *folder, struct arena *arena, int64_t first,
			    int64_t last, struct imap_entries *entries)
{
	struct imap_entries all = {0};
	struct imap_lines lines;

	*entries = (struct imap_entries){0};
	if (!fetch(folder, arena, text_format(arena, "%" PRId64 ":%" PRId64, first, last),
		   "RFC822.SIZE INTERNALDATE", &lines))
		return false;
	FOR_EACH (line, lines) {
		struct imap_entry entry = {uid_of(line), number_after(line->text, "RFC822.SIZE "),
					   date_of(line)};

		if (entry.uid >= first && entry.uid <= last)
			PUSH(arena, all, entry);
	}
	if (all.count)
		qsort(all.items, all.count, sizeof *all.items, compare_entries);
	FOR_EACH (entry, all)
		if (entry == all.items || entry->uid != entry[-1].uid)
			PUSH(arena, *entries, *entry);
	return true;
}

bool imap_folder_list(const struct imap_folder *folder, struct arena *arena, int64_t after,
		      struct imap_entries *entries)
{
	*entries = (struct imap_entries){0};
	/* UIDs can have gaps of billions, so each empty range doubles the next. */
	for (int64_t width = MAX_LISTED; !entries->count && after < folder->last_uid; width *= 2) {
		if (!imap_folder_list_range(folder, arena, after + 1,
					    MIN(after + width, folder->last_uid), entries))
			return false;
		after += width;
	}
	entries->count = MIN(entries->count, MAX_LISTED);
	return true;
}

bool imap_folder_fetch(const struct imap_folder *folder, struct arena *arena, int64_t uid,
		       size_t limit, const char **bytes, size_t *size)
{
	struct imap_lines lines;

	*bytes = NULL;
	if (!fetch(folder, arena, text_format(arena, "%" PRId64, uid),
		   text_format(arena, "BODY.PEEK[]<0.%zu>", limit), &lines))
		return false;
	FOR_EACH (line, lines)
		if (uid_of(line) == uid && line->literal_size) {
			*bytes = line->literal;
			*size = MIN(line->literal_size, limit);
		}
	return true;
}

bool imap_folder_fetch_headers(const struct imap_folder *folder, struct arena *arena,
			       struct strings uids, const char *names, bool is_gmail,
			       struct imap_headers_list *list)
{
	struct imap_lines lines;

	*list = (struct imap_headers_list){0};
	if (!fetch(folder, arena, strings_join(arena, uids, ","),
		   text_format(arena, "%sBODY.PEEK[HEADER.FIELDS (%s)]",
			       is_gmail ? "X-GM-LABELS " : "", names),
		   &lines))
		return false;
	FOR_EACH (line, lines)
		if (uid_of(line) > 0 && line->literal)
			PUSH(arena, *list,
			     {uid_of(line), text_clean(arena, line->literal, line->literal_size),
			      strcasestr(line->text, "\\Inbox") != NULL});
	return true;
}

bool imap_folder_mark_read(const struct imap_folder *folder, struct arena *arena,
			   struct strings uids)
{
	return change(folder, arena, "STORE", uids, "+FLAGS.SILENT (\\Seen)");
}

bool imap_folder_delete(const struct imap_folder *folder, struct arena *arena, struct strings uids)
{
	struct imap_abilities abilities;

	return imap_abilities(folder->imap, arena, &abilities) &&
	       change(folder, arena, "STORE", uids, "+FLAGS.SILENT (\\Deleted)") &&
	       (!abilities.can_expunge_by_uid || change(folder, arena, "EXPUNGE", uids, ""));
}

bool imap_folder_move(const struct imap_folder *folder, struct arena *arena, struct strings uids,
		      const char *destination)
{
	struct imap_abilities abilities;

	if (!imap_abilities(folder->imap, arena, &abilities) ||
	    !change(folder, arena, abilities.can_move ? "MOVE" : "COPY", uids,
		    imap_quote(arena, destination)))
		return false;
	/* To fail now would have them copied again at every try. */
	if (!abilities.can_move && !imap_folder_delete(folder, arena, uids))
		log_error("copied messages stay in %s too: %s", folder->name,
			  imap_trouble(folder->imap));
	return true;
}
