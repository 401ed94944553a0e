/* Who is at a table, and what each may see. */
#include "table/table.h"

/* Where the rules ask for a pool and the game master gave none. */
#define PERIODS_IN_A_POOL 20

struct member *table_member(const struct table *table, int64_t member_id)
{
	FOR_EACH (member, table->members)
		if ((*member)->id == member_id)
			return *member;
	return NULL;
}

struct member *table_seat(const struct table *table, seat_t seat)
{
	FOR_EACH (member, table->members)
		if (seat && (*member)->seat == seat && (*member)->standing != STANDING_LEFT)
			return *member;
	return NULL;
}

struct member *table_part_of(const struct table *table, int64_t person_id, enum role role)
{
	FOR_EACH (member, table->members)
		if ((*member)->person_id == person_id && (*member)->role == role &&
		    (*member)->standing == STANDING_ACTIVE)
			return *member;
	return NULL;
}

struct member *table_first_master(const struct table *table)
{
	FOR_EACH (member, table->members)
		if ((*member)->role == ROLE_MASTER && (*member)->standing == STANDING_ACTIVE)
			return *member;
	return NULL;
}

struct members table_players(const struct table *table)
{
	struct members players = {0};

	if (table->row.seats) {
		FOR_EACH_SEAT (seat, table->row.seats)
			PUSH(table->arena, players, table_seat(table, seat));
		return players;
	}
	FOR_EACH (member, table->members)
		if ((*member)->role == ROLE_PLAYER && (*member)->standing == STANDING_ACTIVE)
			PUSH(table->arena, players, *member);
	return players;
}

struct strings table_nicks(const struct table *table)
{
	struct members players = table_players(table);
	struct strings nicks = {0};

	FOR_EACH (player, players)
		PUSH(table->arena, nicks, (*player)->nick);
	return nicks;
}

bool member_reads_mail(const struct member *member)
{
	return member->person_id && member->standing == STANDING_ACTIVE;
}

bool member_is_absent(const struct member *member)
{
	return member->standing == STANDING_RESIGNED ||
	       (member->standing == STANDING_ACTIVE && (member->away_until || member->abandoned));
}

bool table_has_had_seat(const struct table *table, int64_t person_id)
{
	FOR_EACH (member, table->members)
		if ((*member)->person_id == person_id && (*member)->role == ROLE_PLAYER &&
		    ((*member)->seat || (*member)->standing == STANDING_ACTIVE))
			return true;
	return false;
}

bool table_is_blind(const struct table *table, const struct member *master)
{
	return table_has_had_seat(table, master->person_id) ||
	       option_is(&table->settings, "blind", "on");
}

bool table_has_seeing_master(const struct table *table)
{
	FOR_EACH (member, table->members)
		if ((*member)->role == ROLE_MASTER && member_reads_mail(*member) &&
		    !table_is_blind(table, *member))
			return true;
	return false;
}

viewer_t table_viewer(const struct table *table, const struct member *member)
{
	if (member->role == ROLE_MASTER && !table_is_blind(table, member))
		return VIEWER_GM;
	return member->seat;
}

audience_t table_hearing(const struct table *table, const struct member *member)
{
	return viewer_hearing(table_viewer(table, member)) |
	       (member->role == ROLE_MASTER ? AUDIENCE_MASTERS : 0);
}

const struct game_view *table_view(const struct table *table, viewer_t viewer)
{
	return table->game->rules->view(table->arena, table->state, viewer);
}

bool table_is_in_turns(const struct table *table)
{
	return table->game->views->in_turns;
}

bool table_absence_is(const struct table *table, const char *way)
{
	const struct pace *pace = &table->pace;
	bool must_wait =
		pace->silence_ends_game || pace->timing == TIMED_BY_POOL || pace->timing == UNTIMED;

	if (must_wait && option_is(&table->settings, "absence", "pass"))
		return text_equal(way, "pause");
	return option_is(&table->settings, "absence", way);
}

double table_period(const struct table *table)
{
	return (double)(table->pace.period ? table->pace.period
					   : option_seconds(&table->settings, "period"));
}

double table_pool(const struct table *table)
{
	int64_t pool = option_seconds(&table->settings, "pool");

	if (!pool && table->pace.timing == TIMED_BY_POOL)
		pool = PERIODS_IN_A_POOL * option_seconds(&table->settings, "period");
	return table->pace.timing == TIMED_BY_PERIOD || table->pace.timing == UNTIMED
		       ? 0
		       : (double)pool;
}

static bool is_awaited(const struct table *table, const struct member *player)
{
	double pool = table_pool(table);

	if (member_is_absent(player))
		return !player->ready && !table_absence_is(table, "pass");
	if (pool && player->pool_used >= pool && !table_is_in_turns(table))
		return false;
	return !player->ready || player->holding;
}

audience_t table_awaited(const struct table *table)
{
	audience_t awaited = 0;

	if (table->row.stage != STAGE_RUNNING)
		return 0;
	FOR_EACH (member, table->members)
		if ((*member)->seat && (*member)->standing != STANDING_LEFT &&
		    is_awaited(table, *member))
			awaited |= AUDIENCE_OF((*member)->seat);
	return awaited & table->pace.awaited;
}

audience_t table_awaited_openly(const struct table *table)
{
	return table->pace.discreet && table->row.stage == STAGE_RUNNING ? table->pace.awaited
									 : table_awaited(table);
}

bool table_seems_ready(const struct table *table, const struct member *player)
{
	return table->pace.discreet ? !(table->pace.awaited & AUDIENCE_OF(player->seat))
				    : player->ready;
}

struct strings table_sheet(const struct table *table, seat_t seat)
{
	return view_sheet(table->arena, table->game->views, table_view(table, seat));
}
