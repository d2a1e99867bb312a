// Lit from above the viewer's left shoulder, so that a shape reads the same from every side.
in vec3 view_normal;

uniform vec4 colour;

out vec4 premultiplied;

void main() {
  vec3 n = normalize(view_normal);
  if (n.z < -0.3) n = -n;  // a mesh may be wound either way
  const vec3 light = vec3(-0.42, 0.66, 0.62);
  const vec3 halfway = vec3(-0.23, 0.37, 0.90);
  float shade = 0.52 + 0.42 * max(dot(n, light), 0.0) + 0.16 * n.z;
  float glint = max(dot(n, halfway), 0.0);
  glint *= glint;
  glint *= glint;
  glint *= glint;
  vec3 lit = colour.rgb * shade + 0.2 * glint * glint * glint;
  // A ghost is kept nearly flat, so that it stays in the background.
  lit = mix(colour.rgb, lit, colour.a < 1.0 ? 0.4 : 1.0);
  premultiplied = vec4(lit * colour.a, colour.a);
}
