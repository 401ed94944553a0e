#ifndef TURNPOST_BASE_ATTRIBUTES_H
#define TURNPOST_BASE_ATTRIBUTES_H

#define MUST_CHECK __attribute__((warn_unused_result))
#define NEVER_NULL __attribute__((returns_nonnull))
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
