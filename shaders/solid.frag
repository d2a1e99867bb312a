// Lit from above the viewer's left shoulder, so that a shape reads the same from every side. app/draw/tracing.cpp lights
// a drawing in the same way.
in vec3 view_normal;
uniform vec4 colour;
out vec4 premultiplied;
#ifdef TEXTURED
in vec2 texture_place;
uniform sampler2D picture;
#endif

#ifdef GHOST
void main() { premultiplied = vec4(colour.rgb * colour.a, colour.a); }
#else
void main() {
  vec3 paint = colour.rgb;
#ifdef TEXTURED
  paint *= texture(picture, texture_place).rgb;
#endif
  vec3 n = normalize(view_normal);
  if (n.z < -0.3) n = -n;  // a mesh may be wound either way
  const vec3 light = vec3(-0.42, 0.66, 0.62);
  const vec3 halfway = vec3(-0.23, 0.37, 0.90);
  float shade = 0.52 + 0.42 * max(dot(n, light), 0.0) + 0.16 * n.z;
  float glint = max(dot(n, halfway), 0.0);
  glint *= glint;
  glint *= glint;
  glint *= glint;
  vec3 lit = paint * shade + 0.1 * glint * glint * glint;
  // What is see-through is kept nearly flat, so that it stays in the background.
  lit = mix(paint, min(lit, 1.0), colour.a < 1.0 ? 0.25 : 1.0);
  premultiplied = vec4(lit * colour.a, colour.a);
}
#endif
