#include "games/lastjump/model/timeline.h"

#include <string.h>

enum detail {
	NOBODY,
	SEATS,
	SEATS_AND_NUMBER,
	SEATS_AND_TARGET,
};

static const struct {
	const char *word, *sentence;
	enum detail detail;
} happenings[HAPPENINGS] = {
	[WAS_GUARDED] = {"guarded", "lastjump.past.guarded", NOBODY},
	[WERE_EVICTED] = {"evicted", "lastjump.past.evicted", SEATS},
	[EXPLODED] = {"exploded", "lastjump.past.exploded", NOBODY},
	[WAS_WRECKED] = {"wrecked", "lastjump.past.wrecked", NOBODY},
	[WAS_STRAFED] = {"strafed", "lastjump.past.strafed", NOBODY},
	[WERE_HURT] = {"hurt", "lastjump.past.hurt", SEATS},
	[WERE_HERE] = {"here", "lastjump.past.here", SEATS},
	[ACCUSED] = {"accuse", "lastjump.past.accuse", SEATS_AND_TARGET},
	[RAN] = {"run", "lastjump.past.run", SEATS},
	[LOADED] = {"load", "lastjump.past.load", SEATS},
	[SHOT] = {"shoot", "lastjump.past.shoot", SEATS},
	[VOLLEYED] = {"volley", "lastjump.past.volley", SEATS_AND_NUMBER},
	[JUMPED] = {"jump", "lastjump.past.jump", SEATS},
	[CALIBRATED] = {"calibrate", "lastjump.past.calibrate", SEATS_AND_NUMBER},
	[GAVE] = {"give", "lastjump.past.give", SEATS_AND_TARGET},
	[TRAINED] = {"train", "lastjump.past.train", SEATS},
	[DEFENDED] = {"defend", "lastjump.past.defend", SEATS},
	[ANALYSED] = {"analyse", "lastjump.past.analyse", SEATS},
	[ORDERED_GUARD] = {"guard", "lastjump.past.guard", SEATS},
	[CHANGED_BANS] = {"ban", "lastjump.past.ban", SEATS},
	[REPAIRED] = {"repair", "lastjump.past.repair", SEATS},
	[SWEPT_CLEAR] = {"clear", "lastjump.past.clear", SEATS},
	[SWEPT_BOMBS] = {"found", "lastjump.past.found", SEATS},
	[WERE_JAILED] = {"jailed", "lastjump.past.jailed", SEATS},
	[MINED] = {"mine", "lastjump.past.mine", SEATS_AND_NUMBER},
};

static int page_number(const struct entry *entry)
{
	return entry->day * ROOMS + entry->room;
}

void lj_timeline_add(struct arena *arena, struct timeline *timeline, struct entry entry)
{
	size_t place = timeline->count;

	while (place > 0 && page_number(&timeline->items[place - 1]) > page_number(&entry))
		place--;
	for (size_t i = place; i > 0; i--) {
		struct entry *earlier = &timeline->items[i - 1];

		if (page_number(earlier) != page_number(&entry))
			break;
		if (earlier->what == entry.what && earlier->number == entry.number) {
			earlier->seats |= entry.seats;
			return;
		}
	}
	PUSH(arena, *timeline, entry);
	memmove(timeline->items + place + 1, timeline->items + place,
		(timeline->count - 1 - place) * sizeof entry);
	timeline->items[place] = entry;
}

struct timeline lj_timeline_page(struct timeline timeline, size_t first)
{
	struct timeline page = {timeline.items + first, 1};

	while (first + page.count < timeline.count &&
	       page_number(page.items + page.count) == page_number(page.items))
		page.count++;
	return page;
}

bool lj_take_entry(struct words *words, struct entry *entry)
{
	entry->what = 0;
	while (entry->what < HAPPENINGS && !lj_take_word(words, happenings[entry->what].word))
		entry->what++;
	if (entry->what == HAPPENINGS)
		return false;

	enum detail detail = happenings[entry->what].detail;

	entry->seats = lj_take_seats(words);
	entry->number = 0;
	if ((detail == NOBODY) != (entry->seats == 0))
		return false;
	if (detail == NOBODY || detail == SEATS)
		return true;
	return lj_take_word(words, "with") &&
	       lj_take_number(words, 1,
			      detail == SEATS_AND_TARGET ? words->seats : MAX_TRACK + MAX_FUSE,
			      &entry->number);
}

const char *lj_spell_entry(struct arena *arena, const struct entry *entry)
{
	struct buffer text = {arena};

	buffer_add(&text, happenings[entry->what].word);
	if (entry->seats)
		buffer_format(&text, " %s", lj_spell_seats(arena, entry->seats));
	if (entry->number)
		buffer_format(&text, " with %d", entry->number);
	return buffer_text(&text);
}

const struct message *lj_entry_sentence(struct arena *arena, const struct entry *entry)
{
	return MESSAGE(arena, happenings[entry->what].sentence, ARG_SET("seats", entry->seats),
		       happenings[entry->what].detail == SEATS_AND_TARGET
			       ? ARG_SEAT("target", entry->number)
			       : ARG_NUMBER("n", entry->number));
}
