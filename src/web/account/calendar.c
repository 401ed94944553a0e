/*
 * A person's deadlines as an iCalendar feed (RFC 5545). Calendars are kept by providers and shown
 * to families, so it is made only of what the public view has: not even whether orders are in.
 */
#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "games/api/game.h"
#include "i18n/format.h"
#include "i18n/language.h"
#include "store/people/api_tokens.h"
#include "table/letters/past.h"
#include "web/account/handlers.h"

#define SUFFIX ".ics"
#define LONGEST_LINE 75

/* The format wants at least one component, even of someone who has no deadline. */
#define HEAD                                                                                        \
	"BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//Turnpost//Deadlines//EN\r\n"                   \
	"X-WR-CALNAME:Turnpost\r\nREFRESH-INTERVAL;VALUE=DURATION:PT1H\r\nX-PUBLISHED-TTL:PT1H\r\n" \
	"BEGIN:VTIMEZONE\r\nTZID:UTC\r\nBEGIN:STANDARD\r\nDTSTART:19700101T000000\r\n"              \
	"TZOFFSETFROM:+0000\r\nTZOFFSETTO:+0000\r\nEND:STANDARD\r\nEND:VTIMEZONE\r\n"

/* A long line is folded, but never within a character. */
static void add_line(struct buffer *feed, const char *name, const char *value)
{
	const char *line = text_format(feed->arena, "%s:%s", name, value);
	size_t width = 0;

	for (const char *at = line; *at; at = g_utf8_next_char(at)) {
		size_t size = g_utf8_next_char(at) - at;

		if (width + size > LONGEST_LINE) {
			buffer_add(feed, "\r\n ");
			width = 1;
		}
		buffer_add_bytes(feed, at, size);
		width += size;
	}
	buffer_add(feed, "\r\n");
}

static void add_words(struct buffer *feed, const char *name, const char *words)
{
	struct buffer escaped = {feed->arena};

	for (; *words; words++) {
		if (strchr("\\;,\n", *words))
			buffer_add(&escaped, "\\");
		buffer_add_bytes(&escaped, *words == '\n' ? "n" : words, 1);
	}
	add_line(feed, name, buffer_text(&escaped));
}

static void add_time(struct buffer *feed, const char *name, instant_t time)
{
	g_autoptr(GDateTime) moment = g_date_time_new_from_unix_utc((int64_t)time);
	g_autofree char *text = g_date_time_format(moment, "%Y%m%dT%H%M%SZ");

	add_line(feed, name, text);
}

/* Whom the phase opened for is public, even where it is secret who has anything to do in it. */
static bool has_deadline(const struct table *table, const struct member *member)
{
	return member->role == ROLE_MASTER || audience_has(table->phase_info.awaited, member->seat);
}

static void add_event(struct buffer *feed, const struct person *person, const struct table *table,
		      const struct game_entry *entry)
{
	struct arena *arena = feed->arena;
	const char *site = table->transaction->service->public_url;
	struct reader reader = table_reader(table, table_member(table, entry->member_id));

	language_use(language_find(person->language ? person->language
						    : facts_get(&table->settings, "language")));

	const struct message *summary =
		MESSAGE(arena, "web.calendar.event", ARG_TEXT("name", entry->name),
			ARG_MESSAGE("phase", past_phase_title(table, table->row.phase_id)));

	add_line(feed, "BEGIN", "VEVENT");
	add_line(
		feed, "UID",
		text_format(arena, "%s-%" PRId64 "@turnpost", table->row.uid, table->row.phase_id));
	add_time(feed, "DTSTAMP", table->transaction->now);
	add_time(feed, "DTSTART", entry->deadline);
	add_words(feed, "SUMMARY", message_words(arena, summary, &reader));
	if (site) {
		const char *url = text_format(arena, "%s/games/%s%s", site, entry->name,
					      entry->role == ROLE_MASTER ? "/dashboard" : "");

		add_line(feed, "URL", url);
		/* Not every calendar shows the URL. */
		add_words(feed, "DESCRIPTION", url);
	}
	add_line(feed, "TRANSP", "TRANSPARENT");
	add_line(feed, "END", "VEVENT");
}

static int by_game_and_role(const void *first, const void *second)
{
	const struct game_entry *one = first, *other = second;

	return one->game_id == other->game_id ? (int)one->role - (int)other->role
					      : strcmp(one->name, other->name);
}

struct response show_calendar(struct exchange *exchange)
{
	struct db *db = exchange->transaction->db;
	const char *key = text_ends(exchange->word, SUFFIX)
				  ? text_slice(exchange->arena, exchange->word,
					       strlen(exchange->word) - strlen(SUFFIX))
				  : "";
	const struct person *person = person_load(db, calendar_owner(db, key));

	if (!person)
		return respond_not_found(exchange);

	struct game_entries entries = games_of_person(db, person->id);
	struct buffer feed = {exchange->arena};
	struct ids listed = {0};

	/* They come with those first that wait for orders, which the feed must not tell. */
	if (entries.count)
		qsort(entries.items, entries.count, sizeof *entries.items, by_game_and_role);
	buffer_add(&feed, HEAD);
	FOR_EACH (entry, entries) {
		if (entry->stage != STAGE_RUNNING || !entry->deadline ||
		    entry->role == ROLE_WATCHER || ids_contain(listed, entry->game_id))
			continue;

		const struct table *table = table_peek(exchange->transaction, entry->game_id);
		const struct member *member = table ? table_member(table, entry->member_id) : NULL;

		if (member && !table->fault && !table->row.awaits_review &&
		    has_deadline(table, member)) {
			add_event(&feed, person, table, entry);
			PUSH(exchange->arena, listed, entry->game_id);
		}
	}
	add_line(&feed, "END", "VCALENDAR");
	return (struct response){MHD_HTTP_OK, "text/calendar; charset=utf-8", buffer_text(&feed)};
}
