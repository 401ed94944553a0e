#include "proof/signed_text.h"

#include <sodium.h>
#include <string.h>

#include "proof/armour.h"

#define BLOCK_VERSION "1"
#define ALSO "also "

static json_t *terms_of(const struct signed_text *text)
{
	return json_pack("{s:o, s:I, s:I, s:I, s:o}", "game", json_text(text->uid), "seat",
			 (json_int_t)text->seat, "phase", (json_int_t)text->phase_id, "counter",
			 (json_int_t)text->counter, "moves", json_of_strings(text->moves));
}

static json_t *hashed_terms_of(const struct signed_text *text)
{
	json_t *terms = terms_of(text);

	json_object_set_new(terms, "text_hash", json_text(text->text_hash));
	return terms;
}

static const char *claim_of(struct arena *arena, const struct signed_text *text)
{
	return text_format(arena, "move:%s",
			   json_write(arena, json_in(arena, hashed_terms_of(text))));
}

static struct signed_text read_terms(struct arena *arena, const json_t *value)
{
	return (struct signed_text){json_text_at(value, "game"), json_number_at(value, "seat"),
				    json_number_at(value, "phase"),
				    json_number_at(value, "counter"),
				    json_strings_at(arena, value, "moves")};
}

const char *signed_text_seal(struct arena *arena, const struct signing_key *key,
			     struct signed_text unsigned_text)
{
	json_t *terms = json_in(arena, terms_of(&unsigned_text));
	unsigned char salt[CHAIN_SALT_SIZE];

	randombytes_buf(salt, sizeof salt);
	json_object_set_new(terms, "salt", json_text(text_hex(arena, salt, sizeof salt)));
	json_object_set_new(terms, "text", json_text(unsigned_text.text));
	unsigned_text.text_hash = chain_salted_hash(arena, salt, json_text_at(terms, "text"));

	const char *body = json_write(arena, terms);

	return armour_write(arena,
			    text_format(arena, SIGNED_LABEL ":" BLOCK_VERSION ":%s:%s",
					claim_sign(arena, key, claim_of(arena, &unsigned_text)),
					text_hex(arena, body, strlen(body))));
}

bool signed_text_open(struct arena *arena, const char *content, struct signed_text *opened)
{
	struct strings fields = text_split(arena, content, ':');
	unsigned char salt[CHAIN_SALT_SIZE];

	if (fields.count != 4 || !text_equal(fields.items[1], BLOCK_VERSION))
		return false;

	size_t size = strlen(fields.items[3]) / 2;
	char *body = arena_alloc(arena, size + 1);

	if (!hex_read(fields.items[3], body, size) || strlen(body) != size)
		return false;

	const json_t *terms = json_read(arena, body);

	*opened = read_terms(arena, terms);
	opened->signature = fields.items[2];
	opened->text = json_text_at(terms, "text");
	if (!opened->uid || !opened->text ||
	    !hex_read(json_text_at(terms, "salt"), salt, sizeof salt))
		return false;
	opened->text_hash = chain_salted_hash(arena, salt, opened->text);
	return true;
}

bool signed_text_is_by(struct arena *arena, const struct signed_text *text, const char *public_key)
{
	return claim_is_signed(arena, public_key, claim_of(arena, text), text->signature);
}

json_t *signed_text_to_json(const struct signed_text *text)
{
	json_t *value = hashed_terms_of(text);

	json_object_set_new(value, "signature", json_text(text->signature));
	return value;
}

bool signed_text_from_json(struct arena *arena, const json_t *value, struct signed_text *text)
{
	*text = read_terms(arena, value);
	text->text_hash = json_text_at(value, "text_hash");
	text->signature = json_text_at(value, "signature");
	return text->uid && text->text_hash && text->signature;
}

bool is_platform_move(const char *word)
{
	return text_equal(word, "pin") || text_equal(word, "resign") || text_equal(word, "away");
}

struct strings signed_text_moves(struct arena *arena, const struct signed_text *text,
				 const char *word)
{
	const char *opening = text_format(arena, "%s ", word);
	struct strings found = {0};

	FOR_EACH (move, text->moves)
		if (text_equal(*move, word) || text_starts(*move, opening))
			PUSH(arena, found, *move);
	return found;
}

static const char *seat_number_for(struct arena *arena, const char *word, struct strings nicks)
{
	int64_t seat = 0;

	if (text_number(word, 1, (int64_t)nicks.count, &seat))
		return text_format(arena, "%d", (int)seat);
	for (size_t i = 0; i < nicks.count; i++)
		if (text_equal(text_lower(arena, nicks.items[i]), word + (*word == '@')))
			return text_format(arena, "%zu", i + 1);
	return word;
}

struct strings signed_text_orders(struct arena *arena, const struct signed_text *text,
				  struct strings nicks, bool *replaces_sheet)
{
	struct strings orders = {0};

	*replaces_sheet = false;
	FOR_EACH (move, text->moves) {
		bool adds = text_starts(*move, ALSO);
		struct strings words = text_words(arena, *move + (adds ? strlen(ALSO) : 0));

		if (!words.count || is_platform_move(words.items[0]))
			continue;
		/* Free text follows a colon. */
		for (size_t i = 1;
		     i < words.count && (i == 1 || !text_ends(words.items[i - 1], ":")); i++)
			words.items[i] = seat_number_for(arena, words.items[i], nicks);
		PUSH(arena, orders, strings_join(arena, words, " "));
		*replaces_sheet |= !adds;
	}
	return orders;
}
