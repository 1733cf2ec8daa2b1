#ifdef ALPHA_MASK
uniform float alpha;
uniform float alpha_cutoff;
#endif

void main() {
#ifdef ALPHA_MASK
  READ_TEXTURES
  if (alpha * ALPHA_MAP < alpha_cutoff) discard;
#endif
}
