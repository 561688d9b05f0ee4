import { geoMercator, type GeoProjection } from 'd3-geo'
import { select } from 'd3-selection'
import { zoom, zoomIdentity, type D3ZoomEvent, type ZoomTransform } from 'd3-zoom'
import {
  computed,
  inject,
  onMounted,
  provide,
  reactive,
  shallowRef,
  watch,
  type InjectionKey,
  type Ref,
} from 'vue'
import type { Bounds, Position } from '../../../src-main/api/editors/geo'
import { clamp } from '../../ui/clamp'
import { useElementSize } from '../../ui/element-size'
import { earthRadius } from './distances'
import { pairOf, positionNear, type Point } from './positions'

/** Of the whole world, in pixels. At the most, a geohash's 0.6 m take about eight. */
const worldWidths: [number, number] = [160, 2 ** 29]
const closestFit = 2 ** 24
const fitMargin = 44
const unitProjection = geoMercator()
  .scale(0.5 / Math.PI)
  .translate([0, 0])

/** Which part of the world the map shows. */
interface Camera {
  readonly width: number
  readonly height: number
  /** `k` is the width of the world, and `x` and `y` are where its middle is. */
  readonly transform: ZoomTransform
  readonly projection: GeoProjection
  readonly bounds: Bounds
  /** In the middle of the map. */
  readonly metresPerPixel: number
  readonly centre: Position
  /** From 0, while the atlas has all the detail that is needed, to 1, where it has none. */
  readonly closeness: number
  pointOf: (position: Position) => Point
  positionAt: (point: Point) => Position
  positionUnder: (event: MouseEvent) => Position
  fit: (bounds: Bounds) => void
  centreOn: (position: Position) => void
  /** Pans to a position unless it is in view. */
  reveal: (position: Position) => void
  zoomBy: (factor: number, around?: Position) => void
  panBy: (x: number, y: number) => void
}

const cameraInjection: InjectionKey<Camera> = Symbol('camera')

export function useCamera(): Camera {
  return inject(cameraInjection)!
}

/** Has the pointer and the wheel pan and zoom `element`, for the layers below this component. */
export function provideCamera(element: Readonly<Ref<HTMLElement | null>>): Camera {
  const size = useElementSize(element)
  const transform = shallowRef(zoomIdentity.scale(worldWidths[0]))
  const behaviour = zoom<HTMLElement, unknown>()
    .scaleExtent(worldWidths)
    .translateExtent([
      [-0.6, -0.55],
      [0.6, 0.55],
    ])
    .clickDistance(3)
    .on('zoom', (event: D3ZoomEvent<HTMLElement, unknown>) => (transform.value = event.transform))
  const target = (): ReturnType<typeof select<HTMLElement, unknown>> => select(element.value!)

  const projection = computed(() => {
    const { k, x, y } = transform.value
    return geoMercator()
      .scale(k / (2 * Math.PI))
      .translate([x, y])
      .clipExtent([
        [-10, -10],
        [size.width + 10, size.height + 10],
      ])
  })
  const pointOf = (position: Position): Point => projection.value(pairOf(position))!
  /** Beside the world, d3 would go round it. */
  function degreesAt(point: Point): Point {
    const [x, y] = transform.value.invert(point)
    return [clamp(x, -0.5, 0.5) * 360, unitProjection.invert!([0, y])![1]]
  }
  const positionAt = (point: Point): Position => positionNear(degreesAt(point))
  const centre = computed(() => positionAt([size.width / 2, size.height / 2]))

  function lookAt([x, y]: Point, k: number): void {
    behaviour.transform(
      target(),
      zoomIdentity
        .translate(size.width / 2, size.height / 2)
        .scale(k)
        .translate(-x, -y),
    )
  }

  /** Until the map is moved, it is fitted again whenever its size changes. */
  let fitted: { bounds: Bounds; transform: ZoomTransform } | undefined

  const camera: Camera = reactive({
    width: computed(() => size.width),
    height: computed(() => size.height),
    transform,
    projection,
    centre,
    bounds: computed(() => {
      const [[west, north], [east, south]] = [degreesAt([0, 0]), degreesAt([size.width, size.height])]
      return { west, east, south, north }
    }),
    metresPerPixel: computed(
      () =>
        (2 * Math.PI * earthRadius * Math.cos((centre.value.latitude * Math.PI) / 180)) / transform.value.k,
    ),
    closeness: computed(() => clamp((Math.log2(transform.value.k) - 16.5) / 2, 0, 1)),
    pointOf,
    positionAt,
    positionUnder({ clientX, clientY }: MouseEvent) {
      const { left, top } = element.value!.getBoundingClientRect()
      return positionAt([clientX - left, clientY - top])
    },
    fit(bounds: Bounds) {
      const { west, east, south, north } = bounds
      const [[left, top], [right, bottom]] = [unitProjection([west, north])!, unitProjection([east, south])!]
      const fitting = (room: number, span: number): number => Math.max(room / 2, room - 2 * fitMargin) / span
      const k = Math.min(fitting(size.width - fitMargin, right - left), fitting(size.height, bottom - top))
      lookAt([(left + right) / 2, (top + bottom) / 2], clamp(k, worldWidths[0], closestFit))
      fitted = { bounds, transform: transform.value }
    },
    centreOn: (position: Position) => lookAt(unitProjection(pairOf(position))!, transform.value.k),
    reveal(position: Position) {
      const [x, y] = pointOf(position)
      if (x < 8 || y < 8 || x > size.width - 8 || y > size.height - 8) camera.centreOn(position)
    },
    zoomBy: (factor: number, around?: Position) =>
      behaviour.scaleBy(target(), factor, around && pointOf(around)),
    panBy: (x: number, y: number) =>
      behaviour.translateBy(target(), x / transform.value.k, y / transform.value.k),
  })

  onMounted(() => target().call(behaviour).on('dblclick.zoom', null))
  watch([() => size.width, () => size.height], ([width, height], [widthBefore, heightBefore]) => {
    if (widthBefore === 0) return
    if (fitted?.transform === transform.value) camera.fit(fitted.bounds)
    else camera.panBy((width - widthBefore) / 2, (height - heightBefore) / 2)
  })
  provide(cameraInjection, camera)
  return camera
}
