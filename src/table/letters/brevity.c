#include "table/letters/brevity.h"

#define MOST_LISTED 30
#define FIRST_FEW 8

static const struct summary {
	const char *event, *summary;
} summaries[] = {
	{"event.joined", "summary.joined"},       {"event.joined-from", "summary.joined-from"},
	{"event.newcomer", "summary.joined"},     {"event.resigned", "summary.resigned"},
	{"event.removed", "summary.removed"},     {"event.silent", "summary.silent"},
	{"event.abandoned", "summary.abandoned"}, {"event.away", "summary.away"},
	{"event.back", "summary.back"},
};

bool table_is_crowded(const struct table *table)
{
	return (table->row.seats ? table->row.seats : table_count_players(table)) > MOST_LISTED;
}

static struct argument and_more(struct arena *arena, struct argument first, int64_t more)
{
	const char *name = first.name;

	first.name = "first";
	return ARG_MESSAGE(name,
			   MESSAGE(arena, "summary.and-more", first, ARG_NUMBER("more", more)));
}

struct argument seats_in_brief(struct arena *arena, audience_t seats)
{
	audience_t first = {0};

	if (audience_size(seats) <= MOST_LISTED)
		return argument_of_seats(arena, "seats", seats);
	for (int count = 0, seat = 0; count < FIRST_FEW; count++)
		audience_add(&first, seat = audience_next_seat(&seats, seat));
	return and_more(arena, argument_of_seats(arena, "seats", first),
			audience_size(seats) - FIRST_FEW);
}

struct argument nicks_in_brief(struct arena *arena, struct strings nicks)
{
	struct strings shown = {nicks.items, nicks.count <= MOST_LISTED ? nicks.count : FIRST_FEW};
	struct argument first = ARG_TEXT("nicks", strings_join(arena, shown, ", "));

	return shown.count == nicks.count
		       ? first
		       : and_more(arena, first, (int64_t)nicks.count - FIRST_FEW);
}

/* The nickname of the player whom the news is about; NULL if that is the reader's seat. */
static const char *subject_of(const struct table *table, seat_t reader, const struct message *news)
{
	const struct argument *nick = message_argument(news, "nick");
	const struct argument *seat = message_argument(news, "seat");
	const struct member *player =
		seat ? table_seat(table, audience_first_seat(argument_seats(seat))) : NULL;

	if (player)
		return player->seat == reader || table_is_anonymous(table) ? NULL : player->nick;
	return nick ? nick->text : NULL;
}

static bool is_covered(const struct table *table, seat_t reader, const struct summary *summary,
		       const struct message *news)
{
	return news && text_equal(news->id, summary->event) && subject_of(table, reader, news);
}

static void summarise(const struct table *table, seat_t reader, const struct summary *summary,
		      struct messages news)
{
	struct arena *scratch = arena_new();
	struct strings nicks = {0};

	FOR_EACH (each, news)
		if (is_covered(table, reader, summary, *each))
			PUSH(scratch, nicks, subject_of(table, reader, *each));

	const struct message *replacement = nicks.count > FIRST_FEW
						    ? MESSAGE(table->arena, summary->summary,
							      nicks_in_brief(table->arena, nicks))
						    : NULL;

	FOR_EACH (each, news) {
		if (nicks.count > FIRST_FEW && is_covered(table, reader, summary, *each)) {
			*each = replacement;
			replacement = NULL;
		}
	}
	arena_free(scratch);
}

void news_summarise(const struct table *table, seat_t reader, struct messages news)
{
	if (news.count > FIRST_FEW && table_is_crowded(table))
		for (size_t i = 0; i < COUNT_OF(summaries); i++)
			summarise(table, reader, &summaries[i], news);
}

struct messages news_in_brief(const struct table *table, seat_t reader, struct messages news)
{
	size_t kept = 0;

	news_summarise(table, reader, news);
	FOR_EACH (each, news)
		if (*each)
			news.items[kept++] = *each;
	news.count = kept;
	return news;
}
