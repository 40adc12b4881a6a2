kernel void root(global float *values) {
  size_t id = get_global_id(0);
  values[id] = sqrt(values[id]);
}
