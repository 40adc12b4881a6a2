// A lit, textured surface. Choose the vertex or
// the pixel shader under Entry.

cbuffer Scene : register(b0) {
  float4x4 ToClip;
  float3 ToLight;
  float Ambient;
};

Texture2D<float4> Albedo : register(t1);
SamplerState Linear : register(s2);

struct Surface {
  float4 position : SV_Position;
  float3 normal : NORMAL;
  float2 uv : TEXCOORD0;
};

float4 PSMain(Surface s) : SV_Target {
  float4 base = Albedo.Sample(Linear, s.uv);
  float3 normal = normalize(s.normal);
  float light = saturate(dot(normal, ToLight));
  float3 colour = base.rgb * (light + Ambient);
  return float4(colour, base.a);
}

Surface VSMain(float3 position : POSITION,
               float3 normal : NORMAL,
               float2 uv : TEXCOORD0) {
  Surface s;
  s.position = mul(ToClip, float4(position, 1));
  s.normal = normal;
  s.uv = uv;
  return s;
}
