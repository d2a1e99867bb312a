layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
uniform mat4 clip_from_model;
uniform mat3 view_from_normal;
out vec3 view_normal;
#ifdef TEXTURED
layout(location = 2) in vec2 place;
out vec2 texture_place;
#endif

void main() {
  view_normal = view_from_normal * normal;
  gl_Position = clip_from_model * vec4(position, 1.0);
#ifdef TEXTURED
  texture_place = place;
#endif
}
