import { geoMercator, geoPath } from 'd3-geo'
import { feature } from 'topojson-client'

export type Topology = Parameters<typeof feature>[0]
type Countries = Extract<Topology['objects'][string], { type: 'GeometryCollection' }>

/** The width of the world in the paths' units. */
export const atlasWidth = 32_768

let countries: Promise<string[]> | undefined

/** An SVG path for each country, around the world's middle. They are projected once, and only scaled after that. */
export function loadCountries(): Promise<string[]> {
  return (countries ??= project())
}

async function project(): Promise<string[]> {
  const { default: json } = await import('world-atlas/countries-50m.json?raw')
  const topology = JSON.parse(json) as Topology
  const path = geoPath(
    geoMercator()
      .scale(atlasWidth / (2 * Math.PI))
      .translate([0, 0]),
  ).digits(1)
  return feature(topology, topology.objects.countries as Countries).features.map(
    (country) => path(country) ?? '',
  )
}
