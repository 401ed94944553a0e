/* A table of options as the fields of a form, each named option.NAME. */
#ifndef TURNPOST_WEB_DASHBOARD_OPTION_FORM_H
#define TURNPOST_WEB_DASHBOARD_OPTION_FORM_H

#include "base/options.h"
#include "web/exchange.h"

/* Appends to the list of that name. It holds what the exchange's form did, or else `usual`. */
void option_field_put(const struct exchange *exchange, json_t *values, const char *list,
		      const struct option_spec *spec, const char *usual);

/* Adds a NAME=VALUE word for each field that was filled in. */
void option_fields_read(const struct exchange *exchange, const struct option_spec *specs,
			struct strings *words);

#endif
