// Lays the solids over the picture. It smooths their edges, outlines them, and darkens the creases where one part meets
// another. app/draw/tracing.cpp does the same for a drawing.
uniform sampler2D colours, depths;
uniform vec2 corner;            // of the layer, in the framebuffer
uniform float depth_per_pixel;  // the change in depth over a distance that looks one pixel long
uniform int pen;                // the outline's width, in samples
uniform vec3 ink;
out vec4 premultiplied;

float depth_at(ivec2 at) { return texelFetch(depths, clamp(at, ivec2(0), textureSize(depths, 0) - 1), 0).r; }

// Depth is linear across a flat face, so its second difference is large only where a surface ends in front of another.
float edge_at(ivec2 at, float pen_pixels) {
  ivec2 across = ivec2(pen, 0), up = ivec2(0, pen);
  float beside = max(depth_at(at - across) + depth_at(at + across), depth_at(at - up) + depth_at(at + up));
  return smoothstep(2.5, 5.5, (beside - 2.0 * depth_at(at)) / (depth_per_pixel * pen_pixels));
}

uniform int samples;  // along each side of a pixel
uniform float reach;  // of the shading in a crease, in pixels

float opacity_at(ivec2 at) { return texelFetch(colours, clamp(at, ivec2(0), textureSize(colours, 0) - 1), 0).a; }

// How far the surface round a point rises above it. Opposite sides are taken together, so that a slope counts for nothing.
float occlusion_at(ivec2 at) {
  const int pairs = 10;
  float here = depth_at(at), sum = 0.0;
  for (int i = 0; i < pairs; ++i) {
    float radius = reach * (float(i) + 1.0) / float(pairs), angle = 2.4 * float(i);
    ivec2 offset = ivec2(radius * float(samples) * vec2(cos(angle), sin(angle)));
    vec2 rise = (here - vec2(depth_at(at + offset), depth_at(at - offset))) / depth_per_pixel;
    float is_near = 1.0 - smoothstep(2.0 * reach, 6.0 * reach, max(rise.x, rise.y));
    rise = max(rise, -1.5 * radius);
    sum += is_near * clamp(0.5 * (rise.x + rise.y) / radius, 0.0, 1.0);
  }
  return sum / float(pairs);
}

void main() {
  ivec2 first = samples * ivec2(gl_FragCoord.xy - corner);
  ivec2 last = first + samples - 1;
  if (texelFetch(colours, first, 0).a + texelFetch(colours, last, 0).a == 0.0) discard;
  float light = 1.0 - 0.6 * occlusion_at(first);
  vec4 sum = vec4(0.0);
  for (int i = 0; i < samples * samples; ++i) {
    ivec2 at = first + ivec2(i & 1, i >> 1), across = ivec2(pen, 0), up = ivec2(0, pen);
    vec4 colour = texelFetch(colours, at, 0);
    float palest = min(min(opacity_at(at - across), opacity_at(at + across)), min(opacity_at(at - up), opacity_at(at + up)));
    vec4 ghost = colour * (palest < colour.a - 0.05 ? min(2.2, 1.0 / colour.a) : 1.0);
    vec4 solid = vec4(mix(colour.rgb * light, ink, 0.85 * edge_at(at, float(pen) / float(samples))), 1.0);
    sum += depth_at(at) < 1.0 ? solid : ghost;
  }
  premultiplied = sum / float(samples * samples);
}
