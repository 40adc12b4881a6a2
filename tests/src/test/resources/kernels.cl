// Kernels that between them call every family of builtins. The test compiles them at several levels and for both pointer widths.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

typedef struct { float3 position; int id; char tag; } Body;
constant float weights[3] = {0.25f, 0.5f, 0.25f};
constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

static Body moved(Body body, float3 step) {
  body.position += step;
  body.id++;
  return body;
}

kernel void mathematics(global float4 *x, global int4 *n, global Body *bodies, uint dimension) {
  size_t i = get_global_id(dimension) + get_local_size(1) * get_work_dim();
  float4 whole;
  int4 exponent;
  float4 v = fract(x[i], &whole) + frexp(whole, &exponent) + ldexp(x[i], n[i].x) + clamp(x[i], 0.0f, weights[i % 3]);
  n[i] = max(isless(v, whole), 0) + convert_int4_sat_rtn(v) + as_int4(min(as_uint4(exponent), 9u)) + all(n[i]) + popcount(n[i]);
  x[i] = select(normalize(v), shuffle(v, (uint4)(3, 2, 1, 0)), isnan(v)) * dot(v.x, v.y) * dot(v, v);
  bodies[i] = moved(bodies[i + 1], cross(v.xyz, whole.xyz));
}

kernel void moves(global half *halves, global uchar *bytes, local float4 *tile, global float4 *source) {
  event_t copied = async_work_group_copy(tile, source, 16, 0);
  wait_group_events(1, &copied);
  work_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_work_group);
  vstore_half4_rtz(tile[get_local_id(0)] + vloada_half4(1, halves), 0, halves);
  vstore3(vload3(2, bytes), 0, bytes);
  printf("%v4hlf %s\n", *tile, "done");
}

kernel void together(volatile global atomic_int *shared, volatile global uint *old, global float *x, int order) {
  int expected = 0;
  while (!atomic_compare_exchange_weak(shared, &expected, expected + 1)) {}
  atomic_store_explicit(shared, atomic_fetch_min_explicit(shared, 3, order), memory_order_release, memory_scope_device);
  atomic_cmpxchg(old, 1, atomic_max(old, 2u));
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  *x = work_group_scan_inclusive_add(*x) + work_group_broadcast(*x, 0, 1) + sub_group_reduce_max(*old) + sub_group_shuffle_xor(*x, 1)
      + sub_group_non_uniform_reduce_mul(*x) + sub_group_ballot(work_group_any(order)).x + (to_local(x) != 0);
}

kernel void pictures(read_only image2d_array_t layers, read_only image3d_t volume, write_only image2d_t out, sampler_t given) {
  int2 at = get_image_dim(out) - get_image_dim(volume).xz - (int)get_image_array_size(layers);
  write_imageui(out, at, read_imageui(layers, nearest, (int4)(at, 1, 0)) + get_image_channel_order(out));
  write_imagef(out, at, read_imagef(volume, given, (float4)0.5f) + read_imagef(volume, (int4)1));
}

kernel void pipes_and_events(read_only pipe int in, write_only pipe int out, global int *p) {
  read_pipe(in, p);
  write_pipe(out, p);
  reserve_id_t mine = reserve_read_pipe(in, 2), ours = work_group_reserve_write_pipe(out, 2);
  if (is_valid_reserve_id(mine)) read_pipe(in, mine, 1, p);
  write_pipe(out, ours, get_pipe_num_packets(in) + get_pipe_max_packets(out), p);
  commit_read_pipe(in, mine);
  work_group_commit_write_pipe(out, ours);
  clk_event_t event = create_user_event(), marker;
  retain_event(event);
  enqueue_marker(get_default_queue(), 1, &event, &marker);
  release_event(marker);
}
