#include "table/signing.h"

#include <string.h>

#include "base/armour.h"
#include "games/orders.h"
#include "store/proof.h"
#include "table/anchors.h"

static const struct message *read_block(struct arena *arena, struct strings blocks, const char *key,
					struct signed_text *opened)
{
	if (!key)
		return MESSAGE(arena, "signing.no-key");
	if (blocks.count != 1)
		return MESSAGE(arena, blocks.count ? "signing.many" : "signing.unsigned");
	if (!signed_text_open(arena, blocks.items[0], opened))
		return MESSAGE(arena, "signing.damaged");
	return signed_text_is_by(arena, opened, key) ? NULL : MESSAGE(arena, "signing.forged");
}

/* A yes may come in a later phase than its question, and after later messages. */
static const struct message *check_terms(struct call *call, const struct request *request,
					 const struct signed_text *opened, enum verdict *verdict)
{
	struct arena *arena = call->arena;
	struct db *db = call->visit->db;
	const struct game_row *row = &call->table->row;
	bool is_confirmed = request->proof == PROOF_YES;

	if (!text_equal(opened->uid, row->uid))
		return MESSAGE(arena, "signing.other-game");
	if (opened->seat != call->member->seat)
		return MESSAGE(arena, "signing.other-seat");
	if (opened->phase_id != row->phase_id &&
	    !(is_confirmed && opened->phase_id == request->phase_id &&
	      opened->phase_id < row->phase_id)) {
		*verdict = VERDICT_STALE;
		return MESSAGE(arena, "signing.other-phase");
	}

	int64_t highest = counter_highest(db, call->member->id, opened->phase_id);

	if (!counter_spend(db, call->member->id, opened->phase_id, opened->counter))
		return MESSAGE(arena, "signing.replayed");
	call->table->speaker->is_overtaken = opened->counter <= highest;
	if (call->table->speaker->is_overtaken && !is_confirmed)
		return MESSAGE(arena, "signing.overtaken", ARG_NUMBER("counter", highest));
	return NULL;
}

static bool has_text_outside_block(struct arena *arena, const char *typed)
{
	const char *trimmed = text_trim(arena, typed), *end = strchr(trimmed, ']');

	return strcasestr(trimmed, "[[" SIGNED_LABEL) != trimmed || !end || end[strspn(end, "]")];
}

const struct message *signing_open(struct call *call, struct request *request,
				   enum verdict *verdict)
{
	struct arena *arena = call->arena;

	*verdict = VERDICT_ACCEPTED;
	if (!call->member || !call->member->seat)
		return NULL;

	struct speaker *speaker = call->table->speaker = NEW(arena, struct speaker);
	const char *key = call->member->pinned_key;
	struct strings blocks = armour_find(arena, request->text, SIGNED_LABEL);

	*speaker = (struct speaker){call->member->seat, call->answer};
	if (!key && !blocks.count)
		return NULL;

	struct signed_text *opened = NEW(arena, struct signed_text);
	const struct message *wrong = read_block(arena, blocks, key, opened);

	*verdict = VERDICT_REFUSED;
	if (wrong || (wrong = check_terms(call, request, opened, verdict)))
		return wrong;
	if (has_text_outside_block(arena, request->text))
		call_say(call, MESSAGE(arena, "signing.outside"));
	*verdict = VERDICT_ACCEPTED;
	speaker->signed_text = opened;
	request->text = opened->text;
	request->phase_id = opened->phase_id;
	return NULL;
}

static bool are_same(struct strings one, struct strings other)
{
	for (size_t i = 0; i < one.count && i < other.count; i++)
		if (!text_equal(one.items[i], other.items[i]))
			return false;
	return one.count == other.count;
}

static bool signs_command(struct arena *arena, const struct signed_text *text,
			  const struct command *command)
{
	struct strings even = orders_split(arena, command->typed);

	return !is_platform_move(command->spec->name) ||
	       (even.count && strings_contain(text->moves, even.items[0]));
}

const struct message *signing_check(const struct call *call, const struct reading *reading)
{
	struct arena *arena = call->arena;
	const struct speaker *speaker = call->table ? call->table->speaker : NULL;
	bool replaces_sheet;

	if (!speaker || !speaker->signed_text)
		return NULL;
	if (reading->unread.count)
		return MESSAGE(arena, "signing.chat", ARG_TEXT("line", reading->unread.items[0]));
	if (reading->orders.count && speaker->is_overtaken)
		return MESSAGE(arena, "refusal.overtaken");

	struct strings nicks =
		view_nicks(arena, call->table->game->views, table_view(call->table, speaker->seat),
			   table_nicks(call->table));
	struct strings orders =
		signed_text_orders(arena, speaker->signed_text, nicks, &replaces_sheet);
	bool agrees = replaces_sheet == reading->replaces_sheet &&
		      are_same(orders, reading->orders) &&
		      are_same(speaker->signed_text->moves,
			       signing_moves(arena, speaker->signed_text->text));

	FOR_EACH (command, reading->commands)
		agrees &= signs_command(arena, speaker->signed_text, command);
	return agrees ? NULL : MESSAGE(arena, "signing.misread");
}

void signing_close(struct call *call)
{
	FOR_EACH (table, call->visit->tables)
		(*table)->speaker = NULL;
}

static bool is_speakers_move(const struct table *table, const json_t *entry)
{
	const char *kind = json_text_at(entry, "kind");

	return table->speaker && json_number_at(entry, "seat") == table->speaker->seat &&
	       !json_object_get(entry, "by") &&
	       (text_equal(kind, "orders") || is_platform_move(kind));
}

void signing_attach(const struct table *table, json_t *entry)
{
	if (is_speakers_move(table, entry) && table->speaker->signed_text)
		json_object_set_new(entry, "signed",
				    signed_text_to_json(table->speaker->signed_text));
}

void signing_give_receipt(const struct table *table, const json_t *entry, const char *hash)
{
	if (is_speakers_move(table, entry))
		letter_add_receipt(table->speaker->answer, table, table->speaker->seat, hash);
}

const char *signing_shown_text(struct arena *arena, const char *typed)
{
	struct strings blocks = armour_find(arena, typed, SIGNED_LABEL);
	struct signed_text opened;

	if (blocks.count != 1 || !signed_text_open(arena, blocks.items[0], &opened))
		return typed;
	return text_clean(arena, opened.text, strlen(opened.text));
}

/* Whoever signs does not say which game it is, so the words of every game count. */
static struct strings pieces_of(struct arena *arena, const char *line)
{
	struct strings plain = orders_split(arena, line);

	for (const struct game *const *game = games; *game; game++) {
		struct strings read = orders_read(arena, (*game)->views, line);

		if (!are_same(read, plain))
			return read;
	}
	return plain;
}

static bool only_looks(const char *order)
{
	for (const struct game *const *game = games; *game; game++) {
		const struct order_word *word = order_word_find((*game)->views, order);

		if (word && word->only_looks)
			return true;
	}
	return false;
}

struct strings signing_moves(struct arena *arena, const char *text)
{
	struct strings lines = text_split(arena, text_clean(arena, text, strlen(text)), '\n');
	struct strings moves = {0};

	FOR_EACH (line, lines) {
		struct strings pieces = pieces_of(arena, *line);
		bool adding = false;

		if (pieces.count == 1 && text_equal(pieces.items[0], "end"))
			break;
		FOR_EACH (piece, pieces) {
			const char *word = reading_first_word(arena, *piece);
			const struct command_spec *spec = command_find(word, WHO_PLAYER);
			bool says_also = text_equal(word, "also");

			if (spec && (spec->traits & TAKES_TEXT))
				return moves;
			if (only_looks(*piece))
				continue;
			adding |= says_also;
			if (!spec && adding && !says_also)
				PUSH(arena, moves, text_format(arena, "also %s", *piece));
			else if (!spec || is_platform_move(word))
				PUSH(arena, moves, *piece);
		}
	}
	return moves;
}

void letter_add_signing_hint(struct letter *letter, const struct table *table,
			     const struct member *member)
{
	struct arena *arena = table->arena;

	if (!member->seat || !member->pinned_key)
		return;
	PUSH(arena, letter->footnotes, MESSAGE(arena, "signing.hint"));
	PUSH(arena, letter->footnotes,
	     MESSAGE(arena, "signing.command", ARG_TEXT("uid", table->row.uid),
		     ARG_NUMBER("seat", member->seat), ARG_NUMBER("phase", table->row.phase_id)));
}
