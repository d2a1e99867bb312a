// One triangle that covers the viewport.
void main() { gl_Position = vec4(vec2((gl_VertexID & 1) * 4, (gl_VertexID & 2) * 2) - 1.0, 0.0, 1.0); }
