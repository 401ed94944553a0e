/*
 * Cairo is loaded when the first PNG is drawn, not linked. It brings fifteen libraries with it,
 * which would slow every start of the program, and the program starts for each incoming message.
 * So a package must name libcairo among its dependencies itself.
 */
#ifndef TURNPOST_RENDER_CAIRO_CALLS_H
#define TURNPOST_RENDER_CAIRO_CALLS_H

#include <cairo.h>
#include <stdbool.h>

/* clang-format off */
#define CAIRO_CALLS(X) \
	X(append_path) X(arc) X(close_path) X(copy_path) X(create) X(destroy) X(fill) \
	X(font_face_destroy) X(font_options_create) X(font_options_destroy) \
	X(font_options_set_hint_metrics) X(font_options_set_hint_style) X(get_current_point) \
	X(identity_matrix) X(image_surface_create) X(image_surface_get_data) \
	X(image_surface_get_height) X(image_surface_get_stride) X(image_surface_get_width) \
	X(line_to) X(matrix_init_identity) X(matrix_init_scale) X(move_to) X(new_path) \
	X(path_destroy) X(path_extents) X(recording_surface_create) X(scale) \
	X(scaled_font_create) X(set_dash) X(set_line_cap) X(set_line_join) X(set_line_width) \
	X(set_scaled_font) X(stroke) X(surface_destroy) X(surface_flush) \
	X(surface_get_device_offset) X(surface_set_device_offset) X(text_path) \
	X(toy_font_face_create) X(translate)
/* clang-format on */

/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member */
#define CAIRO_MEMBER(name) __typeof__(cairo_##name) *name;

extern struct cairo_calls {
	CAIRO_CALLS(CAIRO_MEMBER)
} cairo;

/* Fills in `cairo`, once. If that fails it logs why, and the pictures of mail stay blank. */
bool cairo_calls_load(void);

#endif
