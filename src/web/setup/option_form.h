/* A table of options as the fields of a form, each named option.NAME. */
#ifndef TURNPOST_WEB_SETUP_OPTION_FORM_H
#define TURNPOST_WEB_SETUP_OPTION_FORM_H

#include "model/options.h"
#include "web/http/exchange.h"

const char *option_field_name(struct arena *arena, const struct option_spec *spec);
/* A document is picked from the shipped ones, or else typed in a second field. */
const char *option_text_field_name(struct arena *arena, const struct option_spec *spec);

/* In the language in use. The word "" stands for leaving the option unset. */
const char *option_label(struct arena *arena, const struct option_spec *spec);
const char *option_word_label(struct arena *arena, const struct option_spec *spec,
			      const char *word);
/* Any value as it is stored. */
const char *option_value_label(struct arena *arena, const struct option_spec *spec,
			       const char *value);

/* Appends to the list of that name. It holds what the form `draft` did or, with none, `usual`. */
void option_field_put(struct arena *arena, const json_t *draft, json_t *values, const char *list,
		      const struct option_spec *spec, const char *usual);

/* A document's two fields apart. The first is returned, for the caller to add what can be picked.
 */
json_t *option_choice_put(struct arena *arena, const json_t *draft, json_t *values,
			  const char *list, const struct option_spec *spec);
void option_text_put(struct arena *arena, const json_t *draft, json_t *values, const char *list,
		     const struct option_spec *spec);

/* Adds a NAME=VALUE word for each field that was filled in. */
void option_fields_read(struct arena *arena, const json_t *form, const struct option_spec *specs,
			struct strings *words);

/* Gives a control the options of the exchange's game that can still be changed. */
void option_changes_put(const struct exchange *exchange, json_t *form, const json_t *draft);
/* Spells the `option` command for those that were. Returns NULL, or what is wrong. */
MUST_CHECK const struct message *option_changes_read(const struct exchange *exchange,
						     const char **command);

#endif
