/* A cast as rows, and the edits that rewrite it. */
#include <glib.h>
#include <string.h>

#include "games/mafia/rules/builder/builder.h"
#include "games/mafia/rules/setup/cast.h"

#define USUAL_TEAM "Town"
#define PLAIN_ROLE "Vanilla"

/* A role or a modifier, in the library's spelling. */
struct piece {
	const char *name;
	bool is_role;
};

NAMED_LIST(pieces, struct piece);

struct entry {
	struct share share;
	const char *team;
	bool names_team; /* or else its role brings it */
	struct pieces pieces;
	const char *unread; /* the text as typed, in place of all the above */
	const struct message *fault;
};

NAMED_LIST(entries, struct entry);

static struct pieces pieces_of(struct arena *arena, const struct part *role)
{
	struct pieces pieces = {0};
	size_t roles = 0;

	for (const char *at = role->title; *at; at += *at == ' ') {
		const char *next = roles < role->components.count
					   ? role->components.items[roles].part->name
					   : NULL;
		bool is_role = next && text_starts(at, next);
		size_t length = is_role ? strlen(next) : strcspn(at, " ");

		PUSH(arena, pieces, (struct piece){text_slice(arena, at, length), is_role});
		roles += is_role;
		at += length;
	}
	return pieces;
}

static void read_entry(struct arena *arena, const char *text, struct entries *entries)
{
	struct library library = mf_bare_library(arena);
	struct ini whole = {arena};
	struct variant variant = mf_read_cast(&library, &(struct setting){"cast", text}, &whole);

	if (library.own->fault) {
		PUSH(arena, *entries, (struct entry){.unread = text, .fault = library.own->fault});
		return;
	}
	FOR_EACH (share, variant.shares) {
		const struct part *role = &whole.parts[ROLE].items[share->role];

		PUSH(arena, *entries,
		     (struct entry){*share, mf_setting(role, "team")->value,
				    !text_equal(role->name, role->title), pieces_of(arena, role)});
	}
}

/* Each is read alone, so that one mistake does not hide the others. No game has seats for more. */
static struct entries read_entries(struct arena *arena, const char *cast)
{
	struct strings texts =
		mf_list(arena, g_strdelimit(text_copy(arena, cast), ";\n", ','), ',');
	struct entries entries = {0};

	FOR_EACH (text, texts)
		if (entries.count < MAX_SEATS)
			read_entry(arena, *text, &entries);
		else
			PUSH(arena, entries, (struct entry){.unread = *text});
	return entries;
}

static const char *title_of(struct arena *arena, const struct entry *entry)
{
	struct strings names = {0};

	FOR_EACH (piece, entry->pieces)
		PUSH(arena, names, piece->name);
	return strings_join(arena, names, " ");
}

static const char *name_of(struct arena *arena, const struct entry *entry)
{
	if (entry->unread)
		return entry->unread;
	return entry->names_team ? text_format(arena, "%s %s", entry->team, title_of(arena, entry))
				 : title_of(arena, entry);
}

static const char *spelling_of(struct arena *arena, const struct entry *entry)
{
	const struct share *share = &entry->share;
	const char *name = name_of(arena, entry);

	if (share->per)
		return text_format(arena, "%d per %d %s", share->count, share->per, name);
	if (entry->unread || share->count == 1)
		return name;
	return share->count ? text_format(arena, "%d %s", share->count, name)
			    : text_format(arena, "rest %s", name);
}

/* What only reading its abilities can show, such as a modifier that fits none. */
static const struct message *fault_of(struct arena *arena, const char *name)
{
	return mf_setup_read(arena, "",
			     (struct overrides){.cast = text_format(arena, "rest %s", name)},
			     NEW(arena, struct mf_setup));
}

static struct cast_row row_of(struct arena *arena, const struct entry *entry)
{
	const struct share *share = &entry->share;
	struct cast_row row = {name_of(arena, entry)};
	bool has_role = false;

	if (entry->unread)
		return (struct cast_row){row.name, mf_words(arena, false, row.name),
					 .fault = entry->fault, .is_unread = true};
	row.label =
		MESSAGE(arena, "mafia.identity",
			ARG_MESSAGE("role", mf_title_words(arena, true, title_of(arena, entry))),
			ARG_MESSAGE("team", mf_words(arena, true, entry->team)));
	row.count = share->per ? 0 : share->count;
	row.fills = !share->count;
	if (!row.count)
		row.share =
			MESSAGE(arena, row.fills ? "mafia.builder.rest" : "mafia.builder.per",
				ARG_NUMBER("count", share->count), ARG_NUMBER("per", share->per));
	FOR_EACH (piece, entry->pieces) {
		if (!piece->is_role || has_role)
			PUSH(arena, row.extras,
			     (struct cast_part){piece->name,
						mf_title_words(arena, true, piece->name)});
		has_role |= piece->is_role && !text_equal(piece->name, PLAIN_ROLE);
	}
	row.fault = fault_of(arena, row.name);
	return row;
}

struct cast_rows mf_cast_rows(struct arena *arena, const char *cast)
{
	struct entries entries = read_entries(arena, cast);
	struct cast_rows rows = {0};

	FOR_EACH (entry, entries)
		PUSH(arena, rows, row_of(arena, entry));
	return rows;
}

static bool has_fixed_count(const struct entry *entry)
{
	return entry->share.count && !entry->share.per;
}

static bool brings_team(const struct library *library, const char *name)
{
	return mf_library_has(library, ROLE, name) &&
	       mf_setting(mf_library_part(library, ROLE, name, 0), "team");
}

static void add(struct arena *arena, struct entries *entries, const char *team, const char *role)
{
	struct library library = mf_bare_library(arena);
	struct entries added = {0};

	if (!mf_library_has(&library, ROLE, role))
		return;
	if (!mf_library_has(&library, TEAM, team))
		team = brings_team(&library, role) ? "" : USUAL_TEAM;
	read_entry(arena, text_format(arena, "%s %s", team, role), &added);
	FOR_EACH (fresh, added) {
		FOR_EACH (entry, *entries) {
			if (has_fixed_count(entry) && text_equal(entry->team, fresh->team) &&
			    text_equal(title_of(arena, entry), title_of(arena, fresh))) {
				entry->share.count = MIN(entry->share.count + 1, MAX_SEATS);
				return;
			}
		}
		PUSH(arena, *entries, *fresh);
	}
}

/* "1-shot" and "2-shot" are, and so are "Night-1" and "Night-3". */
static bool are_of_a_kind(struct arena *arena, const char *one, const char *other)
{
	return text_equal(
		text_trim(arena, g_strdelimit(text_copy(arena, one), G_CSET_DIGITS, ' ')),
		text_trim(arena, g_strdelimit(text_copy(arena, other), G_CSET_DIGITS, ' ')));
}

/* A modifier comes first, where it bears on all the roles. "Vanilla Cop" would be another role. */
static void extend(struct arena *arena, struct entry *entry, const char *name)
{
	struct library library = mf_bare_library(arena);
	struct piece fresh = {name, mf_library_has(&library, ROLE, name)};
	struct pieces pieces = {0};

	if (!fresh.is_role)
		PUSH(arena, pieces, fresh);
	FOR_EACH (piece, entry->pieces) {
		if (text_equal(piece->name, name))
			return;
		if (fresh.is_role ? !text_equal(piece->name, PLAIN_ROLE)
				  : !are_of_a_kind(arena, piece->name, name))
			PUSH(arena, pieces, *piece);
	}
	if (fresh.is_role)
		PUSH(arena, pieces, fresh);
	entry->pieces = pieces;
}

/* The modifiers of a last role go with it. */
static void drop(struct arena *arena, struct entry *entry, const char *name)
{
	struct library library = mf_bare_library(arena);
	struct pieces pieces = {0};

	FOR_EACH (piece, entry->pieces)
		if (!text_equal(piece->name, name))
			PUSH(arena, pieces, *piece);
	while (pieces.count && !pieces.items[pieces.count - 1].is_role)
		pieces.count--;
	if (!pieces.count)
		return;
	entry->pieces = pieces;
	/* A team that has the role's name cannot be spelt without it. */
	if (text_equal(name, entry->team))
		entry->team = USUAL_TEAM;
	entry->names_team |= brings_team(&library, name);
}

/* Only one role can fill the seats, so any other that did is left with one. */
static void toggle_filling(struct entries entries, struct entry *entry)
{
	bool filled = !entry->share.count;

	FOR_EACH (each, entries)
		if (!each->unread && !each->share.count)
			each->share.count = 1;
	if (!filled)
		entry->share = (struct share){0};
}

/* Returns whether the entry stays. */
static bool change(struct arena *arena, struct entries entries, struct cast_edit edit)
{
	struct entry *entry = &entries.items[edit.row];

	if (edit.verb == CAST_FEWER)
		return has_fixed_count(entry) && --entry->share.count;
	if (entry->unread)
		return true;
	if (edit.verb == CAST_MORE && has_fixed_count(entry))
		entry->share.count = MIN(entry->share.count + 1, MAX_SEATS);
	else if (edit.verb == CAST_FILL)
		toggle_filling(entries, entry);
	else if (edit.verb == CAST_EXTEND && *edit.part)
		extend(arena, entry, edit.part);
	else if (edit.verb == CAST_DROP)
		drop(arena, entry, edit.part);
	return true;
}

const char *mf_edit_cast(struct arena *arena, const char *cast, struct cast_edit edit)
{
	struct entries entries = read_entries(arena, cast);
	const struct entry *removed = NULL;
	struct strings texts = {0};

	if (edit.verb == CAST_ADD)
		add(arena, &entries, edit.side, edit.part);
	else if (edit.row < entries.count && !change(arena, entries, edit))
		removed = &entries.items[edit.row];
	FOR_EACH (entry, entries)
		if (entry != removed)
			PUSH(arena, texts, spelling_of(arena, entry));
	return strings_join(arena, texts, ", ");
}
